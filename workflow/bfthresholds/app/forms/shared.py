"""The fields that several forms have."""

from functools import partial

from bfthresholds.app.fields import Field, choice
from bfthresholds.cli import options
from bfthresholds.text import typed

number, whole = partial(Field, read=options.number), partial(Field, read=options.whole)
numbers = partial(Field, read=typed.number, most=10_000)

TESTS = {"paired": "Paired", "independent": "Two independent groups", "one-sample": "One sample"}
SIDES = {"two-sided": "Either direction", "greater": "Greater than H0", "less": "Less than H0"}
FAMILIES = {"cauchy": "Cauchy", "normal": "Normal", "t": "Student's t", "moment": "Moment"}
NULLS = {"point": "Exactly 0", "interval": "An interval"}

SIDE = choice("alternative", "H1 expects", "Choose one side only before you see the data.", SIDES)
FAMILY = choice(
    "prior", "Prior on δ", "What H1 expects of the effect. Cauchy is JASP's default.", FAMILIES
)
SHAPE = [
    number(
        "location",
        "Prior's centre",
        "Away from 0, it is an informed prior.",
        empty="0",
        aliases=("test.prior.location",),
    ),
    number(
        "df",
        "Degrees of freedom",
        "1 is the Cauchy; more give lighter tails.",
        "3",
        when="prior=t",
        aliases=("test.prior.df",),
    ),
    choice("null", "H0 says that δ is", "An interval tests equivalence or a direction.", NULLS),
    Field(
        "low",
        "H0's lower end",
        "May be -inf.",
        "-0.1",
        read=typed.end,
        when="null=interval",
        aliases=("null_interval", "test.null_interval"),
    ),
    Field("high", "H0's upper end", "May be inf.", "0.1", read=typed.end, when="null=interval"),
]
HYPOTHESES = [
    SIDE,
    FAMILY,
    Field(
        "scale",
        "Prior's scale",
        "A wider prior expects larger effects.",
        read=options.scale,
        empty="usual",
        slider=(0.1, 2, 0.01),
    ),
    *SHAPE,
    numbers(
        "earlier",
        "An earlier study",
        "For a replication: its t and n (and second n), with spaces.",
        empty="none",
    ),
]
