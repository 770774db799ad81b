"""Print docs/api.md from the docstrings of the public names, and of what they return."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterator
from functools import cached_property

import bfthresholds as bft
from bfthresholds.planning.analysis import Analysis, Decision, Path
from bfthresholds.planning.cheapest import Cheapest
from bfthresholds.planning.outcomes import ByLook, Outcomes, SequentialOutcomes
from bfthresholds.ttest.posterior import Posterior

HEAD = """\
# The Python library

Import each name from `bfthresholds`, except those under [Results](#results), which it returns.
[Worked examples and limits](planning-reference.md#in-python) are on another page. `make api` builds
this one from the docstrings."""
SECTIONS: dict[str, list[Callable[..., object]]] = {
    "Bayes factors": [bft.log_bf10, bft.posterior],
    "Distributions of δ": [bft.Cauchy, bft.Normal, bft.StudentT, bft.NormalMoment, bft.Effects],
    "Designs": [bft.Design],
    "Results": [
        Posterior,
        Outcomes,
        SequentialOutcomes,
        ByLook,
        Cheapest,
        Analysis,
        Path,
        Decision,
    ],
    "Errors": [bft.InputError, bft.Unattainable],
}
# The rest of a class serves the package itself.
MEMBERS = {
    bft.Design: "fixed sequential sample_size smallest_effect calibrate cheapest matched_k0 "
    "largest_log_bf01 analyse",
    Posterior: "quantile pdf",
    SequentialOutcomes: "quantile_n",
    Cheapest: "saving",
    Analysis: "evidence posterior by_look decision",
    Decision: "words",
}
HIDDEN_FIELDS = "samples", "log_evidence", "likelihood"


def default(value: object) -> str:
    return re.sub(r"\d\.\d{5,}", lambda found: f"{float(found[0]):.4f}", repr(value))


def call(name: str, function: Callable[..., object]) -> str:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    shown = [
        p.name + ("" if p.default is p.empty else f"={default(p.default)}") for p in parameters
    ]
    keywords = parameters and parameters[0].kind is parameters[0].KEYWORD_ONLY
    return f"{name}({', '.join(['*'] * bool(keywords) + shown)})"


def described(thing: object) -> Iterator[str]:
    """A NumPy-style docstring as Markdown."""
    text, *sections = re.split(r"\n\n(\w+)\n-+\n", inspect.getdoc(thing) or "")
    if not text:
        raise SystemExit(f"{thing} has no docstring")
    yield text
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        if title == "Examples":
            yield f"```pycon\n{body}\n\n```"
        else:
            yield re.sub(r"(?m)^(\w+) : ", r"- `\1`: ", body).replace("\n    ", "\n  ")


def entry(thing: Callable[..., object], section: str) -> Iterator[str]:
    yield f"### {thing.__name__}"
    if section == "Results":
        names = getattr(thing, "_fields", None) or [f.name for f in dataclasses.fields(thing)]
        yield from described(thing)
        yield "Fields: " + ", ".join(f"`{n}`" for n in names if n not in HIDDEN_FIELDS) + "."
    else:
        if section != "Errors":
            yield f"`{call(thing.__name__, thing)}`"
        yield from described(thing)
    for name in MEMBERS.get(thing, "").split():
        member = getattr(thing, name)
        yield f"#### {thing.__name__}.{name}"
        if not isinstance(member, property | cached_property):
            yield f"`{call(name, member)}`"
        yield from described(member)


if __name__ == "__main__":
    parts = [HEAD]
    for section, things in SECTIONS.items():
        parts += [f"## {section}", *(part for thing in things for part in entry(thing, section))]
    print("\n\n".join(parts))
