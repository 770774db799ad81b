"""The Analyse page's form."""

from bfthresholds.app.fields import Field, Form, Group, choice
from bfthresholds.app.forms.shared import HYPOTHESES, number, whole

MAX_UPLOAD_MB = 50


ANALYSE = Form(
    [
        Group(
            "Your data",
            [
                choice(
                    "source",
                    "Data",
                    "",
                    {
                        "t": "A t statistic",
                        "file": "A file of mine",
                        "example": "An example (simulated recall scores)",
                    },
                    kind="radio",
                ),
                number(
                    "t",
                    "t",
                    "Student's t; for two groups, with equal variances.",
                    "2.8",
                    when="source=t",
                ),
                whole(
                    "n",
                    "Sample size n",
                    "Pairs, observations, or the first group's size.",
                    "30",
                    when="source=t",
                ),
                whole(
                    "n2",
                    "Second group's size",
                    "Leave it empty for pairs or one sample.",
                    empty="none",
                    when="source=t",
                ),
                Field(
                    "data",
                    "Data file",
                    f"CSV, a workbook or SPSS's .sav, of up to {MAX_UPLOAD_MB} MB, with rows in "
                    "the order of collection. It stays on this computer.",
                    kind="file",
                    empty="none",
                    when="source=file",
                ),
                Field(
                    "sheet",
                    "Sheet",
                    "If it is a workbook with several.",
                    kind="column",
                    empty="The first",
                    when="source=file",
                ),
            ],
        ),
        Group(
            "Its columns",
            [
                choice(
                    "layout",
                    "Layout",
                    "How the values are arranged.",
                    {
                        "paired": "Two columns, of pairs",
                        "independent": "Two columns, of groups",
                        "one-sample": "One column",
                        "groups": "Values, and a group column",
                        "ids": "Values, a condition and an id",
                    },
                    aliases=("test",),
                ),
                Field(
                    "x",
                    "Values",
                    "With two columns, the one that comes first.",
                    kind="column",
                    empty="Choose…",
                ),
                Field(
                    "y",
                    "Second column",
                    "It is subtracted from the first.",
                    kind="column",
                    empty="Choose…",
                    when="layout=paired|independent",
                ),
                Field(
                    "group",
                    "Group or condition",
                    "It has two labels.",
                    kind="column",
                    empty="Choose…",
                    when="layout=groups|ids",
                ),
                Field(
                    "id",
                    "Participant's id",
                    "It pairs the rows.",
                    kind="column",
                    empty="Choose…",
                    when="layout=ids",
                ),
                Field(
                    "groups",
                    "First group",
                    "The test is of the first minus the second.",
                    empty="in sorted order",
                    when="layout=groups|ids",
                ),
                Field(
                    "second",
                    "Second group",
                    "Its label, as in the file.",
                    empty="in sorted order",
                    when="layout=groups|ids",
                ),
                number("mu", "Value of no effect", "In raw units.", empty="0"),
            ],
            when="source=file",
        ),
        Group(
            "Your plan",
            [
                choice(
                    "plan",
                    "Apply a plan",
                    "It sets the test, and says whether to stop or go on.",
                    {"none": "None", "page": "The one on the Plan page", "file": "A saved plan"},
                ),
                Field(
                    "saved",
                    "Plan file",
                    "A plan.json from the Plan page or the command.",
                    kind="file",
                    empty="none",
                    when="plan=file",
                ),
            ],
        ),
        Group("The hypotheses", HYPOTHESES, when="plan=none"),
    ]
)
