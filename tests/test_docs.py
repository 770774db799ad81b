import doctest
import shlex
import subprocess
import sys

import pandas as pd
import pytest

from bfthresholds.cli import main
from bfthresholds.commands import bf, plan
from helpers import CHECKOUT, code_blocks


@pytest.mark.parametrize("page", ["README.md", "docs/planning.md"])
def test_python_examples(page):
    text = "\n".join(code_blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("block", code_blocks("docs/planning.md", "console"))
def test_commands_print_what_the_docs_show(block, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line, shown = block.split("\n", 1)
    main(shlex.split(line)[2:])
    assert capsys.readouterr().out.startswith(shown.removesuffix("...\n"))


@pytest.mark.parametrize("line", [*bf.EXAMPLES.splitlines(), *plan.EXAMPLES.splitlines()])
def test_examples_in_the_help(line, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(line.strip().split("  ")[0].split()[1:])
    assert "bf10" in capsys.readouterr().out.lower()


def test_the_readme_counts_the_stored_verdicts():
    counts = pd.read_csv(CHECKOUT / "results/expected/claims.csv")["verdict"].value_counts()
    sentence = "{replicates} replicate, {differs} differ and {not comparable} cannot".format_map(
        counts
    )
    assert sentence in " ".join((CHECKOUT / "README.md").read_text(encoding="utf-8").split())


def test_the_conda_environment_is_in_step_with_the_pins():
    generated = subprocess.check_output(
        [sys.executable, CHECKOUT / "envs/conda_environment.py"], text=True
    )
    assert generated == (CHECKOUT / "envs/environment.yaml").read_text(), "run make pins"
