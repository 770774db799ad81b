"""The job that writes the sensitivity report."""

from bfthresholds.runner.job import Job
from bfthresholds.stages.documents.names import CLOSE
from bfthresholds.stages.documents.sensitivity import participants, remedies, scenarios
from bfthresholds.stages.documents.sensitivity.robustness import (
    anova_caveat,
    robustness,
    robustness_table,
)
from bfthresholds.stages.documents.typeset import typeset
from bfthresholds.stages.settings import Report
from bfthresholds.text.wording import counted, plain


def run(job: Job[Report]) -> None:
    table, by_n, analyses, substitution, plans = (
        job.read_table(f"{name}.csv")
        for name in ("thresholds", "by_n", "analysis_priors", "anova_substitution", "participants")
    )
    compared, largest_n = job.settings.compared, by_n["n"].max()
    baseline = next(iter(compared))
    text = {
        "scenarios": counted(len(compared), "scenario"),
        "baseline": f"`{baseline}`",
        "close": plain(CLOSE),
        "lowest": plain(table["threshold"].min()),
        "overlaps": remedies.overlaps(table, compared),
        "equality": scenarios.equality(table),
        "remedies": remedies.sentences(table, compared),
        "first_sizes": scenarios.first_sizes(table, largest_n),
        "matches": scenarios.matches(table),
        "plateau": scenarios.plateau(by_n, table["threshold"].max()),
        "robustness": robustness(analyses, job.settings.conditions),
        "anova": anova_caveat(analyses, substitution.iloc[0]),
        "planning": participants.method(plans, compared[baseline]),
        "participants": participants.findings(plans),
    }
    tables = scenarios.tables(table, compared, largest_n) | participants.tables(plans)
    typeset(
        job,
        text=text,
        tables=tables
        | {"robustness": robustness_table(analyses), "remedies": remedies.remedy_table(table)},
    )
