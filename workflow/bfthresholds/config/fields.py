"""Field types that read what people type, and the one line that says why a value was refused."""

import re
from typing import Annotated, Any, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)

from bfthresholds.text.typed import end, number, spelling, suggestion
from bfthresholds.text.wording import plain
from bfthresholds.ttest.families import LIMITS

Number = Annotated[float, BeforeValidator(number)]
Whole = Annotated[int, BeforeValidator(lambda value: number(value, "a whole number", whole=True))]
End = Annotated[float, BeforeValidator(end)]
Listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
BOUNDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
COMMA_HINT = " (decimals take a point, not a comma)"


def spelled(words: Any) -> BeforeValidator:
    """Read the words of a `Literal` in any case, punctuation or spelling."""
    known = {spelling(word): word for word in get_args(words)}
    return BeforeValidator(lambda word: known.get(re.sub("ized$", "ised", spelling(word)), word))


def _ordered(ends: list[float]) -> list[float]:
    if len(ends) not in (1, 2):
        forms = "one value, [low, high] or {values: [...]}"
        raise ValueError(f"must be {forms}, not {len(ends)} values{COMMA_HINT}")
    if ends[0] > ends[-1]:
        raise ValueError(f"must be [low, high], but {ends[0]:g} is above {ends[-1]:g}")
    return [ends[0], ends[-1]]


# With `Listed`: a range [low, high], or one value that fixes it.
Ordered = AfterValidator(_ordered)


def _section(model: type[BaseModel], path: tuple[Any, ...]) -> tuple[list[str], Any]:
    """The keys in pydantic's location of an error, and the section that the last one lies in."""
    keys: list[str] = []
    section: Any = model
    for part in path:
        if not hasattr(section, "model_fields") or part not in section.model_fields:
            break
        keys.append(part)
        annotation = section.model_fields[part].annotation
        section = next(iter(get_args(annotation)), annotation)
    return keys, section


def explain(errors: ValidationError, model: type[BaseModel], where: str = "") -> str:
    """The first fault, after its dotted key."""
    error, *others = errors.errors()
    keys, section = _section(model, error["loc"])
    context, given = error.get("ctx", {}), error["input"]
    if bound := BOUNDS.keys() & context:
        (name,) = bound
        message = f"must be {BOUNDS[name]} {plain(context[name])}, not {plain(number(given))}"
    elif error["type"] == "literal_error":
        words = re.findall(r"'(.*?)'", context["expected"])
        message = f"must be one of {', '.join(words)}, not {given!r}{suggestion(str(given), words)}"
    elif error["type"] == "extra_forbidden":
        typed, known = str(error["loc"][-1]), section.model_fields
        hint = COMMA_HINT if typed.isdigit() else suggestion(typed, known)
        message = f"has an unknown key {typed!r}{hint}; allowed: {', '.join(known)}"
    elif error["type"] == "model_type":
        message = f"must hold keys ({', '.join(section.model_fields)}), not {given!r}"
    else:
        message = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    # A number that may be a word fails twice: as the number, and as the word.
    for other in others[:1]:
        if other["type"] == "literal_error" and len(other["loc"]) > len(keys):
            message += f"; it may also be {other['ctx']['expected']}"
    key = ".".join(filter(None, [where, *keys]))
    joint = " " if message.startswith(("must", "has", "should")) else ": "
    return f"{key}{joint}{message}" if key else message


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        validate_default=True,
        defer_build=True,
        ser_json_inf_nan="strings",
    )


def limits(parameter: str) -> Any:
    return Field(ge=LIMITS[parameter][0], le=LIMITS[parameter][1])
