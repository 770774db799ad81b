import dataclasses
import doctest
import re
import shutil
import subprocess
import sys

import pandas as pd
import pyreadstat
import pytest

import bfthresholds as bft
from bfthresholds.cli import bf, plan
from bfthresholds.runner.files import read_table
from bfthresholds.stages.documents.paper import conclusions, costs
from bfthresholds.stages.documents.paper.verdict_tables import evidence
from bfthresholds.text.wording import listed
from helpers import CHECKOUT, EXPECTED, RELEASED, code_blocks, study

RECALL = CHECKOUT / "docs/example/recall.csv"


@pytest.mark.parametrize("page", ["README.md", "docs/planning-reference.md"])
def test_python_examples(page):
    text = "\n".join(code_blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", ["docs/planning.md", "docs/planning-reference.md"])
def test_commands_print_what_the_docs_show(page, printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RECALL.parent, tmp_path / "docs/example")
    for block in code_blocks(page, "console"):
        line, shown = block.removeprefix("$ bfthresholds ").split("\n", 1)
        line, _, saved = line.partition(" > ")
        if saved:
            (tmp_path / saved).write_text(printed(line))
        else:
            assert printed(line).startswith(shown.removesuffix("...\n"))


@pytest.mark.parametrize("line", [*bf.EXAMPLES.splitlines(), *plan.EXAMPLES.splitlines()])
def test_examples_in_the_help(line, printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "data." in line:
        wide = pd.read_csv(RECALL).set_axis(["person", "before", "after"], axis=1)
        long = wide.melt("person", var_name="time", value_name="score")
        wide.to_csv("data.csv")
        long.to_excel("data.xlsx")
        pyreadstat.write_sav(long.rename(columns={"time": "arm"}), "data.sav")
        shutil.copy(RELEASED / "plan.json", tmp_path)
    assert "bf10" in printed(line.strip().split("  ")[0].partition(" ")[2]).lower()


def stored_lines():
    """What the README says of the results, worded from `results/expected`."""
    findings, advice, variations, means = (
        read_table(EXPECTED / f"{name}.csv")
        for name in ("findings", "advice", "variations", "means")
    )
    h1, h0 = (listed(f"{p:.3f}" for p in means["mean"][start::2]) for start in (0, 1))
    cost = costs.advice_table(advice, study())
    return [
        conclusions.tally(findings),
        f"BF > 3, 6 and 10 in this run: {h1} for a true effect; {h0} for a true null",
        *(f"| {row.finding} | {evidence(row)} | {row.verdict} |" for row in findings.itertuples()),
        costs.reach(variations),
        f"worst of {advice['drawn'][0]:,} drawn",
        *(" ".join(f"| {' | '.join(row)} |".split()) for row in cost.rows),
    ]


def test_every_number_in_the_readme_is_a_stored_result():
    text = (CHECKOUT / "README.md").read_text(encoding="utf-8")
    text = " ".join(re.sub(r"```.*?```", "", text, flags=re.DOTALL).split())
    text = re.sub("## Which rule.*?## ", "", text)  # which test_policy.py checks
    for line in stored_lines():
        assert line in text
        text = text.replace(line, "")
    no_result = r"doi\.org\S+|2024|200 million|Python 3\.11|figure_3|width=\S+|191 looks|BF01 > 3"
    assert not re.findall(r"\S*\d\S*", re.sub(no_result, "", text))


@pytest.mark.parametrize(
    ("script", "made", "target"),
    [
        ("envs/conda_environment.py", "envs/environment.yaml", "pins"),
        ("docs/api.py", "docs/api.md", "api"),
    ],
)
def test_generated_files_are_current(script, made, target):
    generated = subprocess.check_output([sys.executable, CHECKOUT / script])
    assert generated == (CHECKOUT / made).read_bytes(), f"run make {target}"


def test_the_library_page_has_every_public_name_and_method():
    page = (CHECKOUT / "docs/api.md").read_text(encoding="utf-8")
    methods = {f"Design.{name}" for name in vars(bft.Design) if not name.startswith("_")}
    settings = {f"Design.{field.name}" for field in dataclasses.fields(bft.Design)}
    missing = {*bft.__all__, *methods - settings} - set(re.findall(r"(?m)^#{3,4} (.*)", page))
    assert missing == {"Design.truth", "Design.true_null_effect"}  # which serve the commands
