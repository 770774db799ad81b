"""Numbers and lists as they are written in sentences and tables. A missing number is a dash."""

import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial

LONGEST_NAME = 60
MISSING = "–"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Part of a report: a paragraph, named values, or a table whose first row is its header.
Block = str | dict[str, str] | Sequence[Sequence[str]]
Section = list[Block]


def _scientific(x: float, figures: int) -> str:
    digits, power = f"{x:.{figures - 1}e}".split("e")
    return f"{digits.replace('-', '−')} × 10{str(int(power)).translate(SUPERSCRIPTS)}"


def _power(x: float) -> int:
    return math.floor(math.log10(abs(x)))


def fixed(x: float, digits: int) -> str:
    if math.isnan(x):
        return MISSING
    return _scientific(x, 3) if abs(x) >= 1e12 else f"{x:z,.{digits}f}".replace("-", "−")


def count(x: float) -> str:
    return fixed(x, 0)


def significant(x: float, figures: int = 3) -> str:
    if math.isnan(x) or x == 0:
        return count(x)
    power = _power(x)
    return _scientific(x, min(figures, 2)) if power < -4 else fixed(x, max(0, figures - 1 - power))


def plain(x: float) -> str:
    """A setting with the digits that were typed; one as long as √2 is cut to a few."""
    if isinstance(x, int):
        return f"{x:,}".replace("-", "−")
    typed = float(f"{x:.12g}") == float(f"{x:.14g}")
    return f"{x if typed else round(x, max(0, 3 - _power(x))):,.12g}".replace("-", "−", int(x < 0))


def percent(p: float, digits: int = 1) -> str:
    """Never rounded to certainty or impossibility."""
    if math.isnan(p):
        return MISSING
    least = 10.0**-digits
    if 100 * p < least / 2:
        return f"<{least:.{digits}f}%"
    return f">{100 - least:.{digits}f}%" if 100 * p >= 100 - least / 2 else f"{p:.{digits}%}"


def from_log(log_value: float) -> str:
    """A Bayes factor to four digits, however far it is beyond a float."""
    if abs(log_value) < 700:
        return f"{math.exp(log_value):.4g}"
    exponent = math.floor(log_value / math.log(10))
    return f"{math.exp(log_value - exponent * math.log(10)):.4g}e{exponent:+d}"


def printable(text: object) -> str:
    """A user's name for something, on one line, with nothing that a terminal would act on."""
    line = " ".join("".join(c if c.isprintable() else " " for c in str(text)).split())
    return line if len(line) <= LONGEST_NAME else f"{line[: LONGEST_NAME - 1]}…"


def counted(number: float, noun: str) -> str:
    return f"{plain(number)} {noun if number == 1 else noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def span(ends: Sequence[float]) -> str:
    return plain(ends[0]) if ends[0] == ends[1] else f"{plain(ends[0])} to {plain(ends[1])}"


def setting(value: object) -> str:
    """A setting as one would type it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(setting, value))}]"
    return f"{value:.12g}" if isinstance(value, float) else MISSING if value is None else str(value)


def printed(sections: Iterable[Section]) -> str:
    """A report for a terminal, with an empty line between its sections."""

    def lines(block: Block) -> list[str]:
        if isinstance(block, str):
            return [wrapped(block)]
        if isinstance(block, dict):
            width = max(map(len, block)) + 2
            return [name.ljust(width) + value for name, value in block.items()]
        return aligned(block)

    return "\n\n".join("\n".join(line for b in own for line in lines(b)) for own in sections)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table in plain text, with its first column to the left and the others to the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "   ".join([name.ljust(first), *map(str.rjust, cells, others)]) for name, *cells in rows
    ]


def wrapped(text: str) -> str:
    """No-break spaces keep each comparison on one line."""
    joined = re.sub(" ([<>=~]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)
    return textwrap.fill(joined, 88, break_on_hyphens=False).replace("\N{NO-BREAK SPACE}", " ")


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


two, three = partial(fixed, digits=2), partial(fixed, digits=3)


def sample_size(n: int, n2: int | None) -> str:
    return f"n = {n:,}" if n2 is None else f"groups of {n:,} and {n2:,}"
