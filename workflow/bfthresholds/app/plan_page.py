"""The Plan page."""

import json
import shlex
from collections.abc import Iterator

from htmltools import Tag, tags

from bfthresholds.app import commands, show
from bfthresholds.app.fields import FieldError, Values
from bfthresholds.app.forms.plan import PLAN
from bfthresholds.app.messages import Message, Request
from bfthresholds.app.show import part
from bfthresholds.cli import options
from bfthresholds.cli import plan as command
from bfthresholds.numerics.checks import whole
from bfthresholds.planning import plan_code, plan_text
from bfthresholds.planning.plan import Plan
from bfthresholds.planning.plan_text import OTHER
from bfthresholds.plots import planning
from bfthresholds.text.wording import percent

PASSED = (
    "test group_ratio effect effect_sd difference sd correlation effect_values pilot power support "
    "min_n max_n k1 k0 misleading_h0 misleading_h1 floor null_effect"
)


def argv(values: Values) -> list[str]:
    words = PLAN.read(values)
    given = commands.as_options(words, PASSED) + commands.hypotheses(words)
    given += ["--effect", "h1"] * (values.get("truth") == "h1")
    given += ["--cheapest"] * (values.get("question") == "cheapest")
    given += ["--calibrate"] * (values.get("thresholds") == "calibrated")
    if not {"n", "first", "step"} <= words.keys():
        return given + commands.as_options(words, "n first step")
    first, n, step = (options.whole(words[name][0]) for name in ("first", "n", "step"))
    if whole("first", first) > whole("n", n):
        raise FieldError("first", f"must be at most the sample size, {n:,}")
    return [*given, "--looks", f"{first}:{n}:{whole('step', step, 1)}"]


def planned(values: Values) -> Plan:
    (plan,) = command.planned(commands.parsed(command, argv(values)))
    return plan


def _cards(plan: Plan) -> Iterator[Tag]:
    yield show.card("Sample", f"{'up to ' * bool(plan.looks)}{plan.n:,}", plan_text.unit(plan))
    for name, found in plan.outcomes.items():
        right, wrong = (percent(getattr(found, f"p_{own}")) for own in (name, OTHER[name]))
        kind = "for H0" if plan_text.mixed(plan, name) else "misleading"
        note = f"for {name.upper()}; {wrong} {kind}"
        yield show.card(plan_text.heading(plan, name), right, note, name)


def answer(request: Request) -> Iterator[Message]:
    given = argv(request.values)
    arguments = commands.parsed(command, given)
    (plan,) = command.planned(arguments)
    yield part("summary", *_cards(plan))
    how = "Choose “Calibrate them” to plan with them." * ("thresholds" in request.values)
    warnings = (tags.p(text, class_="warning") for text in plan_text.warning(plan, how))
    yield part("answer", *warnings, show.sections(plan_text.findings(plan)))

    line = shlex.join(["bfthresholds", "plan", *given]).replace("−", "-")
    (question,) = command.questions_of(arguments)
    code, record = plan_code.python(plan, question), json.dumps(command.record(plan), indent=2)
    yield part(
        "keep",
        show.copyable("For a preregistration", plan_text.paragraph(plan)),
        tags.p(
            show.download("Save the plan", "plan.json", record + "\n"),
            show.download("Save the command", "plan.sh", line + "\n"),
            show.download("Save the Python", "plan.py", code),
            show.address_button(),
            class_="actions",
        ),
        show.copyable("The same as a command", line, code=True),
        show.copyable("The same in Python", code, code=True),
    )
    over_n = (
        "The probabilities of evidence for H1, for H0 and for neither against the sample size, "
        f"under each truth. The table above has their values at n = {plan.n:,}."
    )
    yield part("first-plot", show.picture(planning.outcomes(plan), "plan", over_n))
    over_effect = (
        f"What each hypothesis expects of δ in {plan_text.test_words(plan)}, and the probability "
        "of each outcome against the true δ."
    )
    yield part("second-plot", show.picture(planning.by_effect(plan), "effects", over_effect))
