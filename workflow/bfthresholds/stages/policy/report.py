"""The job that writes the policy report."""

from bfthresholds.runner.job import Job
from bfthresholds.stages.documents.policy import answer, evidence, remedies
from bfthresholds.stages.documents.policy.report import Report
from bfthresholds.stages.documents.typeset import typeset
from bfthresholds.stages.settings import PolicyReport


def run(job: Job[PolicyReport]) -> None:
    report = Report(job.settings, job.read_tables())
    typeset(
        job,
        text={
            **answer.sentences(report),
            **evidence.sentences(report),
            **remedies.sentences(report),
        },
        tables=evidence.tables(report)
        | {"guideline": answer.guideline(report), "remedies": remedies.table(report)},
    )
    with job.writing("recommendation.txt") as partial:
        partial.write_text("\n".join(answer.headline(report)) + "\n", encoding="utf-8")
