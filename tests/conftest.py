import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from bfthresholds.cli.main import main
from bfthresholds.runner.environment import isolate

# Before PyMC is imported.
_scratch = tempfile.TemporaryDirectory()
isolate(Path(_scratch.name))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def printed(capsys):
    def output(line):
        main(line.split())
        return capsys.readouterr().out

    return output
