"""The paper's conclusions: the abstract and the Discussion. Claims are named by their `id`."""

from itertools import groupby

import pandas as pd

from bfthresholds.stages.documents import caveats
from bfthresholds.stages.documents.names import above
from bfthresholds.stages.documents.paper import costs
from bfthresholds.stages.documents.paper.run import Run
from bfthresholds.stages.documents.typeset import paragraph
from bfthresholds.stages.statistics import verdicts
from bfthresholds.stages.statistics.model_odds import MODERATE
from bfthresholds.stages.statistics.verdicts import (
    DEPENDS,
    DIFFERS,
    INCONSISTENT,
    NOT_COMPARABLE,
    REPLICATES,
)
from bfthresholds.text.wording import count, counted, fixed, listed, plain

OUTCOMES = {
    "equal": "evidence was about equally attainable for both hypotheses",
    "h1": "evidence for the null was harder to reach than evidence for an effect",
    "h0": "evidence for the null was easier to reach than evidence for an effect",
    "unreached": "neither hypothesis reached the threshold",
    "undecided": "this run could not tell whether the hypotheses differ",
}
# Each verdict as the predicate of one finding, and of several.
PREDICATES = {
    REPLICATES: ("replicates", "replicate"),
    verdicts.IN_PART: ("replicates in part", "replicate in part"),
    DEPENDS: ("depends on how it is read", "depend on how they are read"),
    INCONSISTENT: ("is at odds with its own results", "are at odds with its own results"),
    DIFFERS: ("differs", "differ"),
    verdicts.UNINFORMATIVE: ("has no informative check", "have no informative check"),
    NOT_COMPARABLE: ("cannot be compared", "cannot be compared"),
}
NEGLIGIBLE = 1e-9


def outcomes(run: Run) -> list[str]:
    """What the paired test finds at each threshold, as a key of `OUTCOMES`."""

    def outcome(difference: float, log_bf10: float, reached: float) -> str:
        leader = "h1" if difference > 0 else "h0"
        if reached < NEGLIGIBLE:
            return "unreached"
        if pd.isna(log_bf10):
            return "equal" if abs(difference) < NEGLIGIBLE else leader
        return leader if log_bf10 > MODERATE else "equal" if log_bf10 < -MODERATE else "undecided"

    tests = run["paired_tests"]
    reached = map(max, run.rates("p_h1"), run.rates("p_h0"))
    return list(map(outcome, tests["mean"], tests["log_bf10"], reached))


def _true_null(run: Run) -> str | None:
    if run.study.test.hypotheses.point_null or not run.described:
        return None
    return paragraph(
        f"That depends on where the null is true: here, at {run.study.null_effect_words()}.",
        caveats.mirror(run.study),
    )


def comparison(run: Run) -> str:
    by_outcome = groupby(zip(run.thresholds, outcomes(run), strict=True), lambda pair: pair[1])
    return paragraph(
        *(f"At {above(k for k, _ in own)}, {OUTCOMES[name]}." for name, own in by_outcome),
        _true_null(run),
    )


def disadvantage(run: Run) -> str:
    found = outcomes(run)
    harder = [plain(k) for k, name in zip(run.thresholds, found, strict=True) if name == "h1"]
    if not harder:
        return "This run does not show a true null at a disadvantage."
    if "h0" in found:
        return "Which hypothesis a common threshold favours therefore depends on the threshold."
    return (
        f"Under this run's conditions, a common threshold of {listed(harder, 'or')} puts a true "
        "null at a disadvantage."
    )


def tally(findings: pd.DataFrame, whose: str = "its") -> str:
    counts = findings["verdict"].value_counts()
    parts = [
        f"{counts[v]} {words[int(counts[v] > 1)]}" for v, words in PREDICATES.items() if v in counts
    ]
    return f"Of {whose} {len(findings)} findings, {listed(parts)}"


def _means(run: Run) -> str:
    h1, h0 = (listed(fixed(p, 3) for p in run.rates(name)) for name in ("p_h1", "p_h0"))
    return (
        f"In this run a true effect passed {above(run.thresholds)} with probability {h1}, and a "
        f"true null with probability {h0}."
    )


def headline(run: Run) -> list[str]:
    """The result in plain paragraphs, for the end of a run."""
    verdict = tally(run["findings"], "the preprint's") + "." if run.judged else None
    return [
        paragraph(_means(run), comparison(run), verdict),
        f"Population values. {costs.cost(run)}",
    ]


def _departures(run: Run) -> str | None:
    study = run.study
    parts = [f"noise from {study.noise.words()}"] if study.noise else []
    parts += [f"sds in the ratio {plain(study.sd_ratio)} to 1"] * (study.sd_ratio != 1)
    return f"The samples have {listed(parts)}." if parts else None


def abstract(run: Run) -> str:
    conditions = counted(run.scope["conditions"], "condition")
    if run.settings.supplied:
        work = f"We applied its analyses to a supplied table of {conditions}."
    else:
        replicates = counted(run.settings.replicates, "replicate")
        each = f"of {replicates} each" if run.simulated else "(each computed, not simulated)"
        work = (
            f"We rebuilt its study from its text and drew {conditions} {each}, using a "
            f"{run.study.test_words()} and a {run.study.prior.words()}."
        )
    return paragraph(
        "A 2024 preprint found by simulation that a true effect and a true null pass BF > 3 about "
        "equally often, but that the null falls behind at 6 and 10. It recommended BF01 > 3 as "
        "adequate whatever is asked of BF10, with 6 or 10 as options in larger samples.",
        work,
        _departures(run) if run.described else None,
        _means(run),
        comparison(run),
        f"{_probabilities(run)} *{tally(run['findings'])}* (@findings)."
        if run.judged
        else "This is not the preprint's study as published, so it gives no replication verdicts.",
    )


def _probabilities(run: Run) -> str:
    claims = run["claims"].query("finding == 'probabilities' and role == 'decisive'")
    agreeing = (claims["verdict"] == REPLICATES).sum()
    verb = PREDICATES[REPLICATES][int(agreeing != 1)]
    share = "all" if agreeing == len(claims) else agreeing
    return f"Of the {len(claims)} mean probabilities on which the preprint rests, {share} {verb}."


def _sample_sizes(run: Run) -> str | None:
    found = {run.verdict(claim) for claim in ("n_h0_6", "n_h0_10")}
    if NOT_COMPARABLE in found:
        return None
    sizes = listed(count(run.readings(claim)[0]) for claim in ("n_h0_6", "n_h0_10"))
    return (
        "Its sample sizes for an even chance of BF01 > 6 and 10, over 40 and at least 140, are "
        f"lower bounds read from bins of 10; the population's {sizes} "
        f"{'satisfy them' if found == {REPLICATES} else 'do not both satisfy them'}. Pooled over "
        "effects, as they are, smaller samples fall short of an even chance."
    )


def _beyond(run: Run) -> str | None:
    claims = "higher_values", "one_sample_asymmetry", "independent_asymmetry", "one_sided_asymmetry"
    found = {run.verdict(claim) for claim in claims}
    if NOT_COMPARABLE in found:
        return None
    return (
        "The preprint thinks the asymmetry likely at higher values and in other tests of no "
        "difference. We tried this by raising all three parameters together, and in one-sample, "
        "independent and one-sided tests of a point null. In the population it holds "
        f"in {'each' if found == {REPLICATES} else 'not every one'} of these cases. "
        f"{run['claims'].set_index('id')['remark']['higher_values']}"
    )


def _example(run: Run) -> str | None:
    judgement = {
        REPLICATES: "holds on both readings of its difference of 0.4",
        DEPENDS: "holds on one reading of its difference of 0.4",
        DIFFERS: "holds on neither reading of its difference of 0.4",
    }.get(run.verdict("example_h1"))
    if not judgement:
        return None
    standardised, raw = (fixed(p, 2) for p in run.readings("example_h1"))
    return (
        f"Its worked example {judgement}: in the population, 60 pairs give BF10 > 10 with "
        f"probability {standardised} if that is a standardised effect, and {raw} if it is raw and "
        "averaged over the simulated sds."
    )


def _chance(run: Run) -> str | None:
    if run.verdict("above_chance_10") != INCONSISTENT:
        return None
    return (
        "Its conclusion puts the probability of BF01 > 10 slightly above chance, where its table "
        f"has 0.370 and the population {fixed(run.readings('above_chance_10')[0], 3)}. This reads "
        "as a slip, and the lower value only strengthens its argument."
    )


def _scale(run: Run) -> str | None:
    if run.verdict("scale_leaves_h0") != INCONSISTENT:
        return None
    usual = run["variations"].query("scenario == 'cauchy-0.707'")["p_h0"]
    return (
        "It names the use of one value as both effect and prior scale as a limitation, but holds "
        "that this does not affect BF_H0, and so does not touch its advice. That is true of the "
        "tie itself: at a given scale, the effect plays no part under H0. But the choice also "
        "decides which scales are used, and those matter: its own Results give the median log "
        "BF_H0 a slope of 1.089 on the scale, and the population's slope is "
        f"{fixed(run.readings('scale_leaves_h0')[0], 3)}. With the default scale of 0.707, the "
        f"population's true nulls pass {above(run.thresholds)} with probability "
        f"{listed(fixed(p, 2) for p in usual)}."
    )


def replication(run: Run) -> list[str]:
    """The Discussion's paragraphs on the preprint's claims."""
    if not run.judged:
        return []
    held = paragraph(_probabilities(run), _sample_sizes(run), _beyond(run))
    return list(filter(None, [held, paragraph(_example(run), _chance(run)), _scale(run)]))


def sentences(run: Run) -> dict[str, str | list[str]]:
    return {
        "abstract": abstract(run),
        "additions": costs.summary(run),
        "discussion": paragraph(comparison(run), disadvantage(run)),
        "replication": replication(run),
        "implication": costs.implication(run),
    }
