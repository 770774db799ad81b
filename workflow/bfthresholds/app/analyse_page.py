"""The Analyse page."""

import json
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import lru_cache

from htmltools import Tag, tags

from bfthresholds.app import commands, plan_page, show
from bfthresholds.app.fields import FieldError, Values
from bfthresholds.app.forms.analyse import ANALYSE, MAX_UPLOAD_MB
from bfthresholds.app.messages import Message, Request, Upload
from bfthresholds.app.show import part
from bfthresholds.cli import bf as command
from bfthresholds.errors import InputError, Unattainable
from bfthresholds.planning import analysis_text
from bfthresholds.planning.analysis import Analysis
from bfthresholds.planning.design import schedule
from bfthresholds.planning.saved import Saved, open_plan
from bfthresholds.plots.analysis import result
from bfthresholds.runner.project import ROOT
from bfthresholds.tables.preview import Preview, preview
from bfthresholds.text.wording import fixed, printable

EXAMPLE = Upload("recall.csv", ROOT / "docs" / "example" / "recall.csv", 0)
EXAMPLE_COLUMNS = {"layout": "paired", "x": "quiet", "y": "music"}
COLUMNS = "x", "y", "group", "id"
LONG_LAYOUTS = {"groups": "independent", "ids": "paired"}
SHOWN_COLUMNS = 30
# Each upload has a path of its own.
first_rows = lru_cache(maxsize=2)(preview)


def _upload(request: Request, name: str) -> Upload:
    """The browser tells the size of the file that was chosen, and sends none that is too large."""
    upload, chosen = request.uploads.get(name), str(request.values.get(name) or 0)
    if (
        max(int(chosen) if chosen.isdecimal() else 0, upload.size if upload else 0)
        > MAX_UPLOAD_MB * 1e6
    ):
        raise FieldError(
            name, f"must be at most {MAX_UPLOAD_MB} MB; `bfthresholds bf` reads larger"
        )
    if upload is None:
        raise FieldError(name, "is needed: choose a file")
    return upload


@contextmanager
def _reading(upload: Upload, name: str) -> Iterator[None]:
    """A fault in a file is told under its own name, beside its field."""
    try:
        yield
    except InputError as error:
        if str(upload.path) not in str(error):
            raise
        # The rest of it quotes the file, whose words may be those of fields.
        message = str(error).replace("--groups", "“First group” and “Second group”")
        raise FieldError(name, message.replace(str(upload.path), printable(upload.name))) from None


def _saved(request: Request) -> Saved | None:
    if request.values.get("plan") == "file":
        with _reading(upload := _upload(request, "saved"), "saved"):
            return open_plan(upload.path)
    if request.values.get("plan") != "page":
        return None
    try:
        plan = plan_page.planned(request.plan)
    except (InputError, Unattainable):
        raise FieldError("plan", "cannot be used until the Plan page shows an answer") from None
    return plan.design, schedule(plan.schedule)


def _choose_columns(arguments: Namespace, values: Values, top: Preview) -> None:
    chosen: list[str] = []
    for name in filter(values.__contains__, COLUMNS):
        if not values[name] or values[name] not in top.header:
            raise FieldError(name, "must be chosen from the file's columns")
        if values[name] in chosen:
            raise FieldError(name, "must differ from the columns chosen above")
        chosen.append(values[name])
        setattr(arguments, name, values[name])
    arguments.test = LONG_LAYOUTS.get(values["layout"], values["layout"])
    groups = {name: values.get(name, "").strip() for name in ("groups", "second")}
    for name in (name for name in groups if any(groups.values()) and not groups[name]):
        raise FieldError(name, "is needed, since the other is given")
    arguments.groups = list(groups.values()) if any(groups.values()) else None


def _cards(analysis: Analysis) -> Iterator[Tag]:
    name, _, value = analysis_text.factor(analysis.log_bf10).partition(" = ")
    yield show.card(name, value, analysis.evidence, "h1" if analysis.log_bf10 > 0 else "h0")
    if analysis.estimate:
        low, median, high = (fixed(own, 2) for own in analysis.estimate.values())
        yield show.card("Posterior median of δ", median, f"95% interval [{low}, {high}]")
    if analysis.looks is not None:
        yield show.card("Decision", analysis.decision.words, "by the plan")


def _results(analysis: Analysis) -> Iterator[Message]:
    yield part("summary", *_cards(analysis))
    planned = analysis.looks is not None
    decision = (
        tags.p(analysis_text.decision_words(analysis), class_="decision") if planned else None
    )
    yield part("answer", decision, show.sections(analysis_text.findings(analysis)))
    record = json.dumps(command.record(analysis), indent=2)
    yield part(
        "keep",
        show.copyable("For a results section", analysis_text.paragraph(analysis)),
        tags.p(show.download("Save the result", "result.json", record + "\n"), class_="actions"),
    )
    description = (
        f"The prior and posterior of δ, and the Bayes factor at other scales of the prior"
        f"{' and as the data came in' * bool(analysis.samples)}. The text above has their numbers."
    )
    yield part("first-plot", show.picture(result(analysis), "result", description))


def _top(request: Request, upload: Upload) -> Generator[Message, None, Preview]:
    with _reading(upload, "data"):
        top = first_rows(upload.path, request.values.get("sheet"))
    if upload is not EXAMPLE:
        columns = [name for name in dict.fromkeys(top.header) if name]
        yield {"lists": dict.fromkeys(COLUMNS, columns) | {"sheet": top.tabs}, "sheet": top.tab}
    rows = [list(map(printable, row[:SHOWN_COLUMNS])) for row in (top.header, *top.rows)]
    sheet = f", sheet {printable(top.tab)}" * bool(top.tab)
    title = tags.h3(f"The first rows of {printable(upload.name)}{sheet}")
    yield part("data", title, show.table(rows) if top.rows else tags.p("This sheet is empty."))
    return top


def answer(request: Request) -> Iterator[Message]:
    source = request.values.get("source")
    upload = None if source == "t" else EXAMPLE if source == "example" else _upload(request, "data")
    top = (yield from _top(request, upload)) if upload else None
    words = ANALYSE.read(request.values)
    given = commands.as_options(words, "t n n2 mu") + commands.hypotheses(words)
    arguments = commands.parsed(command, given)
    if upload and top:
        _choose_columns(arguments, EXAMPLE_COLUMNS if upload is EXAMPLE else request.values, top)
        arguments.file, arguments.sheet = upload.path, top.tab or None
    with _reading(upload or EXAMPLE, "data"):
        analysis = command.analysed(arguments, _saved(request))
    yield from _results(analysis)
