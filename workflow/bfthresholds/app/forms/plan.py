"""The Plan page's form."""

from bfthresholds.app.fields import Field, Form, Group, choice
from bfthresholds.app.forms.shared import HYPOTHESES, TESTS, number, numbers, whole
from bfthresholds.cli import plan

QUESTIONS = {
    "sample": "What can my sample show?",
    "size": "How many do I need?",
    "cheapest": "What is the cheapest sequential design?",
}


TRUTHS = {
    "delta": "A standardised effect δ",
    "raw": "A difference in raw units",
    "values": "Several equally likely values",
    "pilot": "As a pilot study suggests",
    "h1": "As H1's prior says",
}
SEQUENTIAL = "question=sample|size sampling=sequential"
GIVEN = "question=size; question=sample thresholds=given"
CAPPED = "question=cheapest; question=sample thresholds=calibrated"


PLAN = Form(
    [
        Group(
            "Your question",
            [
                choice("question", "Question", "", QUESTIONS, kind="radio"),
                choice("test", "Test", "Pairs are two measures of the same participants.", TESTS),
                number(
                    "group_ratio",
                    "Ratio of the groups",
                    "The second group's size over the first's.",
                    empty="1",
                    when="test=independent",
                ),
            ],
        ),
        Group(
            "The true effect, if there is one",
            [
                choice(
                    "truth",
                    "Given as",
                    "The smallest effect that matters is a safe choice.",
                    TRUTHS,
                ),
                number(
                    "effect",
                    "Effect δ",
                    "Cohen's d; for pairs, that of the differences.",
                    "0.4",
                    slider=(0.05, 1.5, 0.01),
                    when="truth=delta",
                ),
                number(
                    "effect_sd",
                    "Uncertainty about δ",
                    "The sd of a normal distribution around it.",
                    empty="none",
                    when="truth=delta",
                ),
                number(
                    "difference",
                    "Mean difference",
                    "In the units of your measure.",
                    "4",
                    when="truth=raw",
                    aliases=("effect",),
                ),
                number("sd", "Standard deviation", "Of one measurement.", "10", when="truth=raw"),
                number(
                    "correlation",
                    "Correlation",
                    "Between the two measures of a pair.",
                    "0.5",
                    when="truth=raw test=paired",
                ),
                numbers(
                    "effect_values",
                    "Values of δ",
                    "With spaces between, as from a meta-analysis.",
                    "0.2 0.4 0.6",
                    when="truth=values",
                    aliases=("values", "effect"),
                ),
                numbers(
                    "pilot",
                    "The pilot's t and n",
                    "With spaces between, and a second n for two groups.",
                    "2.4 25",
                    when="truth=pilot",
                    aliases=("effect",),
                ),
            ],
        ),
        Group(
            "The sample",
            [
                choice(
                    "sampling",
                    "Testing",
                    "Sequential testing stops at either threshold.",
                    {"fixed": "Once, at the end", "sequential": "As the data come in"},
                    when="question=sample|size",
                ),
                whole(
                    "n",
                    "Sample size n",
                    "Pairs, or participants per group; the most, if sequential.",
                    "60",
                    slider=(5, 300, 1),
                    when="question=sample",
                    aliases=("looks",),
                ),
                number(
                    "power",
                    "Power",
                    "The chance of evidence for the truth that you aim at.",
                    "0.8",
                    slider=(0.5, 0.99, 0.01),
                    when="question=size|cheapest",
                ),
                choice(
                    "support",
                    "Plan for evidence for",
                    "A true null often needs more participants.",
                    {"both": "Whichever is true", "h1": "A true effect", "h0": "A true null"},
                    when="question=size",
                ),
                whole(
                    "first", "First look", "The n at which you first test.", "20", when=SEQUENTIAL
                ),
                whole(
                    "step",
                    "Step",
                    "Participants between looks.",
                    "10",
                    when=f"{SEQUENTIAL}; question=cheapest",
                ),
                whole(
                    "min_n",
                    "Earliest look",
                    "No test before this n.",
                    empty="any",
                    when="question=cheapest",
                ),
                whole(
                    "max_n",
                    "Latest look",
                    "The most that you can recruit.",
                    empty="any",
                    when="question=cheapest",
                ),
            ],
        ),
        Group(
            "The thresholds",
            [
                choice(
                    "thresholds",
                    "Thresholds",
                    "Calibrated ones keep misleading evidence within caps.",
                    {"given": "I set them", "calibrated": "Calibrate them"},
                    when="question=sample",
                ),
                number(
                    "k1",
                    "BF10 above",
                    "Counts as evidence for an effect (H1).",
                    "10",
                    slider=(1.5, 30, 0.5),
                    when=GIVEN,
                ),
                number(
                    "k0",
                    "BF01 above",
                    "Counts as evidence for the null (H0).",
                    "3",
                    slider=(1.5, 30, 0.5),
                    when=GIVEN,
                ),
                number(
                    "misleading_h0",
                    "Cap on false effects",
                    "Evidence for H1 when H0 is true, as 5% or 0.05.",
                    "5%",
                    when=CAPPED,
                ),
                number(
                    "misleading_h1",
                    "Cap on false nulls",
                    "Evidence for H0 when H1 is true, as 5% or 0.05.",
                    "5%",
                    when=CAPPED,
                ),
                number(
                    "floor",
                    "Lowest threshold",
                    "The least that your journal accepts.",
                    "3",
                    when=CAPPED,
                ),
            ],
        ),
        Group(
            "The hypotheses",
            [
                *HYPOTHESES,
                Field(
                    "null_effect",
                    "True δ under H0",
                    "A number in the interval, or h0 for its prior.",
                    read=plan.effect,
                    empty="0 if inside, else h0",
                    when="null=interval",
                ),
            ],
        ),
    ]
)
