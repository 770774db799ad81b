"""The Shiny app: it passes each tab's requests to that tab's worker, and the answers back."""

from pathlib import Path
from urllib.parse import urlsplit

from shiny import App, Inputs, Outputs, Session, reactive
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from bfthresholds.app import layout
from bfthresholds.app.forms.analyse import ANALYSE
from bfthresholds.app.messages import Message, Request, Upload
from bfthresholds.app.worker import Worker

OWN_HOSTS = "127.0.0.1", "localhost"
FILES = [name for name, field in ANALYSE.fields.items() if field.kind == "file"]


def server(inputs: Inputs, _: Outputs, session: Session) -> None:
    worker = Worker()
    session.on_ended(worker.stop)

    @reactive.effect
    def answer() -> None:
        asked = inputs.request()
        uploads = {
            name: Upload(file["name"], Path(file["datapath"]), file["size"])
            for name in FILES
            for file in inputs[name]() or ()
        }

        async def deliver(message: Message) -> None:
            await session.send_custom_message("answer", message | {"serial": asked["serial"]})

        request = Request(asked["page"], asked["values"], asked["plan"], uploads, asked["narrow"])
        worker.ask(request, deliver)


shiny_app = App(layout.page(), server, static_assets=layout.STATIC)


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    """Only for its own page: any other site in the same browser could reach the port too."""
    if scope["type"] != "lifespan":
        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        if urlsplit(own).hostname not in OWN_HOSTS or headers.get("origin", own) != own:
            refusal = PlainTextResponse("Not this app's own page", 403)
            await (refusal if scope["type"] == "http" else WebSocketClose())(scope, receive, send)
            return
    await shiny_app(scope, receive, send)
