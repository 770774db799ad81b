"""The Explore page's form."""

from functools import partial

from bfthresholds.app.fields import Field, Form, Group, choice
from bfthresholds.app.forms.shared import FAMILY, SHAPE, SIDE, TESTS, numbers
from bfthresholds.text import typed

ranged = partial(numbers, most=2)


EXPLORE = Form(
    [
        Group(
            "The test",
            [
                choice("test", "Test", "The preprint's is paired.", TESTS, aliases=("test.kind",)),
                SIDE,
                FAMILY,
                choice(
                    "tied",
                    "The prior's scale is",
                    "The preprint sets it to each condition's effect.",
                    {"effect": "The true effect", "fixed": "A fixed number"},
                ),
                Field(
                    "scale",
                    "Prior's scale",
                    "JASP's default is 0.707.",
                    "0.707",
                    read=typed.number,
                    slider=(0.1, 2, 0.001),
                    when="tied=fixed",
                    aliases=("test.prior.scale",),
                ),
                *SHAPE,
                Field(
                    "null_effect",
                    "True δ under H0",
                    "A number in the interval, or “opposite” of the effect.",
                    "0",
                    when="null=interval",
                    aliases=("simulation.null_effect",),
                ),
                numbers("thresholds", "Thresholds", "One to six, with spaces between.", "3 6 10"),
            ],
        ),
        Group(
            "The conditions",
            [
                ranged(
                    "n",
                    "Sample sizes",
                    "The lowest and the highest, or one value.",
                    "5 200",
                    aliases=("simulation.n",),
                ),
                ranged(
                    "effect",
                    "Effects",
                    "The lowest and the highest, or one value.",
                    "0.1 2",
                    aliases=("simulation.effect",),
                ),
                choice(
                    "effect_type",
                    "Effects are",
                    "The preprint's are raw mean differences.",
                    {"raw": "Raw", "standardised": "Standardised (δ)"},
                ),
                ranged(
                    "sd",
                    "Standard deviations",
                    "The lowest and the highest, or one value.",
                    "0.3 2",
                    when="effect_type=raw",
                    aliases=("simulation.sd",),
                ),
            ],
        ),
    ]
)
