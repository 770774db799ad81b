"""The paper's methods, in words that follow the settings."""

import pandas as pd

from bfthresholds.stages.documents.paper import costs
from bfthresholds.stages.documents.paper.run import Run
from bfthresholds.stages.documents.typeset import paragraph
from bfthresholds.study.draws import Draw, Uniform
from bfthresholds.study.study import Study, StudyPrior
from bfthresholds.text.wording import count, counted, fixed, listed, plain, significant, span

# Two log Bayes factors agree if they differ by less than this.
AGREEMENT = 1e-5
# Tables hold twelve digits.
TABLE_PRECISION = 1e-10
VANISHING = 1e-200
FITS = "paired", "regression", "cells", "anova"


def _source(run: Run) -> str:
    conditions = counted(run.scope["conditions"], "condition")
    if not run.settings.supplied:
        how = "uniformly over the ranges" if run.study.uniform else "as"
        return f"We drew {conditions} with seed {run.settings.seed}, {how} in @schematic."
    names = {"n": "n", "effect": "effects", "sd": "standard deviations (sd)"}
    ranges = listed(
        f"{names[name]} of "
        f"{span([float(f'{end:.4g}') if end % 1 else end for end in run.scope[name]])}"
        for name in names
        if name in run.scope
    )
    return paragraph(
        f"Nothing was simulated for this report. The supplied table has {conditions}, with "
        f"{ranges}.",
        "It agrees with the configured design, which this section describes."
        if run.described
        else "@schematic shows the configured design, which the table does not follow.",
    )


def _drawn(draw: Draw, study: Study) -> str:
    if not isinstance(draw, Uniform):
        return f"drawn from {draw.words()}"
    plainly = study.uniform or draw.low == draw.high
    return f"{'of' if plainly else 'drawn uniformly from'} {draw.words()}"


def _noise(study: Study) -> str | None:
    if not (noise := study.data.noise):
        return None
    return paragraph(
        f"The noise in every sample is drawn from {noise.source.words()}, standardised to mean 0 "
        "and sd 1, while the test still assumes normal data.",
        "A pair is joined by a Gaussian copula that gives its values the stated correlation."
        if study.correlation
        else None,
        "Since it is discrete, s₁ and s₂ share one z, and an effect shifts the whole scale."
        if noise.discrete
        else None,
        "A sample with no variance passes no threshold, and the median Bayes factors leave it out.",
    )


def _design(run: Run) -> str:
    study = run.study
    hypotheses, (low, high) = study.test.hypotheses, study.delta_range()
    excluded = any(
        hypotheses.side * delta < hypotheses.side * study.null_interval[hypotheses.side < 0]
        for delta in (low, high)
    )
    unit = (
        "a raw mean difference"
        if study.effect_type == "raw"
        else "the test's standardised effect δ"
    )
    sd, effect, n = (_drawn(draw, study) for draw in (study.sd, study.effect, study.n))
    return paragraph(
        f"A condition has a standard deviation (sd) {sd}, an effect {effect} and a sample size n "
        f"{n}. The effect is "
        f"{unit}. Each replicate draws two standard deviations, s₁ and s₂, each sd + "
        f"{plain(study.jitter)}·|z| for a standard normal z, then a treated sample with the "
        "effect and s₁, and a reference sample with mean 0 and s₂.",
        f"The samples are drawn after s₁ is multiplied by {plain(study.sd_ratio)}."
        if study.sd_ratio != 1
        else None,
        _noise(study),
        study.data.words(),
        f"The values in the H0 test are then shifted to give it {study.null_effect_words()}."
        if study.null_effect
        else None,
        f"Both use a {study.test_words()} and a {study.prior.words()}.",
        None
        if hypotheses.point_null
        else f"H0 is that prior cut to {hypotheses.regions[1].words()}, and H1 is the prior cut to "
        f"{hypotheses.regions[0].words()}; each is renormalised.",
        costs.overlap(run),
        "*The range of effects includes the side that this one-sided test excludes.* Evidence for "
        "the null under such an effect is counted here as misleading."
        if excluded
        else None,
    )


def _engine(run: Run) -> str | None:
    settings = run.settings
    if settings.supplied:
        return None
    if not run.simulated:
        return (
            "No replicates were drawn: each condition's probabilities follow from critical t "
            "values and the noncentral t distribution, with s₁ and s₂ replaced by their root mean "
            "square. The conditions are still a random draw, so this run's means have sampling "
            "error."
        )
    drawn = {
        "statistics": "from its sufficient statistics, which have the same joint law as they would "
        "from raw observations",
        "observations": "as raw observations",
    }[settings.engine]
    return (
        f"Every replicate was drawn {drawn}. Whether its Bayes factor passes a threshold was "
        "decided by comparing t with that threshold's critical values, and medians were found "
        "from the ordered t values. This gives the same result as evaluating all "
        f"{count(2 * settings.conditions * settings.replicates)} Bayes factors."
    )


def cross_check(table: pd.DataFrame, own_test: bool = True) -> str | None:
    """Where we and pingouin disagree, a third integration says whose error it is."""
    if table.empty:
        return None
    ours, theirs, umpire = (table[f"{who}log_bf10"] for who in ("", "pingouin_", "adaptive_"))
    failed = ~((theirs - umpire).abs() < AGREEMENT)

    def largest(other: pd.Series, rows: pd.Series) -> str:
        return significant(max((ours - other)[rows].abs().max(), TABLE_PRECISION), 2)

    sentences = [
        f"As a check, we ran {counted(len(table), 'test')} on raw samples in pingouin @vallat2018 "
        "too. It is the preprint's tool, and has only a two-sided Cauchy prior and a point null."
    ]
    if not own_test:
        sentences.append(
            "So this checks our samples and t values, but not this report's Bayes factors."
        )
    if failed.any():
        sentences.append(
            f"In {failed.sum()} of them pingouin's integration loses accuracy, as it can when t is "
            "large for the prior's scale: a separate adaptive quadrature disagrees with it, and "
            f"differs from our log BF10 by at most {largest(umpire, failed)}."
        )
    if not failed.all():
        which = "In the others, the" if failed.any() else "The"
        sentences.append(f"{which} difference in log BF10 was at most {largest(theirs, ~failed)}.")
    return paragraph(*sentences)


def _pingouins(study: Study) -> bool:
    usual = study.test.hypotheses.point_null and study.alternative == "two-sided"
    return usual and study.prior == StudyPrior("cauchy", study.prior.scale)


def _analyses(run: Run) -> str:
    scale = {name: plain(v) for name, v in run.settings.analysis if name.endswith("_scale")}
    return (
        "The two hypotheses' probabilities are compared by paired t-tests over conditions (Cauchy "
        f"scale {scale['paired_scale']}). The ratio and the two median logs are regressed on "
        "effect, n and pooled sd with the JZS prior @liang2008 at scale "
        f"{scale['regression_scale']}, over every subset of the covariates that vary, with a "
        "beta-binomial(1, 1) prior on the models. Conditions are then binned by n and effect into "
        f"{counted(run['cell_tests']['cell'].nunique(), 'cell')}, with one-sided tests in each "
        f"(half-Cauchy, scale {scale['binned_scale']}). The cells' log Bayes factors for "
        "“probability above one half” enter a repeated-measures ANOVA @rouder2012 of hypothesis × "
        f"threshold, with scale {scale['anova_scale']} for fixed and 1 for random effects. Each "
        "of its five equally probable models holds the cell as subject. We fit them with and "
        "without the cell's interaction with each factor. We call a test decided when its Bayes "
        "factor exceeds 3 in either direction."
    )


def _sampling(run: Run) -> str | None:
    fits = [row for name in FITS for row in run[f"{name}_convergence"].itertuples()]
    sampler = run.settings.analysis.sampler
    if not fits:
        return None
    most = max(fit.draws for fit in fits)
    longer = (
        f" (NUTS and up to {count(most)}, where a fit needed more)" if most > sampler.draws else ""
    )
    return (
        "Posteriors and central 95% credible intervals come from PyMC's Hamiltonian sampler, with "
        f"{sampler.chains} chains of {count(sampler.draws)} draws{longer}; means have flat priors. "
        f"Over all fits the largest R-hat was {fixed(max(fit.r_hat for fit in fits), 3)}, the "
        f"smallest bulk effective sample size {count(min(fit.bulk_ess for fit in fits))} and the "
        f"number of divergences {sum(fit.divergences for fit in fits)}. The last digit of a "
        "sampled value is subject to Monte Carlo error."
    )


def first_figure(run: Run) -> str:
    hypotheses = run.study.test.hypotheses
    data = "for data that suggest an effect (A) and data that suggest the null (B)"
    if not hypotheses.point_null:
        meaning = (
            f"The prior and the posterior, {data}. H0 is the shaded range. BF10 is the posterior "
            "odds of H1's range against it, over the prior odds."
        )
    elif hypotheses.prior.pdf(0) < VANISHING:
        meaning = (
            f"The prior and the posterior, {data}. Both vanish at δ = 0, so the Bayes factor is "
            "the limit of the ratio of their heights as δ nears 0."
        )
    else:
        meaning = (
            f"The Savage–Dickey ratio, {data}. The Bayes factor is the ratio of the two marked "
            "heights at δ = 0."
        )
    scale = f", at scale {plain(hypotheses.prior.record()['scale'])}" if run.tied else ""
    return f"{meaning} Both panels use the configured test and prior{scale}."


def sentences(run: Run) -> dict[str, str | None]:
    return {
        "conditions": paragraph(_source(run), _design(run) if run.described else None),
        "first_figure": first_figure(run),
        "thresholds": listed(map(plain, run.thresholds)),
        "computation": paragraph(
            _engine(run), cross_check(run["cross_check"], _pingouins(run.study))
        ),
        "analyses": _analyses(run),
        "sampling": _sampling(run),
    }
