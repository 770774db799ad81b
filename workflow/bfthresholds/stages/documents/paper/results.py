"""The sentences of the paper's Results."""

import pandas as pd

from bfthresholds.stages.documents.names import above, term
from bfthresholds.stages.documents.paper.conclusions import comparison
from bfthresholds.stages.documents.paper.run import Run
from bfthresholds.stages.documents.typeset import paragraph
from bfthresholds.stages.statistics import regression
from bfthresholds.stages.statistics.model_odds import MODERATE, winner
from bfthresholds.text.wording import count, counted, fixed, listed, plain

CURVED_P = 0.001


def _outcome(name: str) -> str:
    return "the ratio" if name == "ratio" else term(name)


def _means(run: Run) -> str:
    h1, h0 = run.rates("p_h1"), run.rates("p_h0")
    sentences = ["@means and @means-figure give this run's mean probabilities.", comparison(run)]
    if len(run.thresholds) > 1:
        sentences.append(
            f"Raising the threshold from {plain(run.thresholds[0])} to "
            f"{plain(run.thresholds[-1])} lowered this run's probability by "
            f"{fixed(h1[0] - h1[-1], 3)} for a true effect and by {fixed(h0[0] - h0[-1], 3)} for "
            "a true null."
        )
    if run.has_population:
        rates = (run.rates(name, "population") for name in ("p_h1", "p_h0"))
        gaps = (
            f"{fixed(a - b, 4)} at {plain(k)}"
            for k, a, b in zip(run.thresholds, *rates, strict=True)
        )
        sentences.append(
            f"In the population, a true effect's probability minus a true null's is {listed(gaps)}."
        )
    sentences += [
        f"For this run's test at {above([test.threshold])}, the Savage–Dickey ratio of the PyMC "
        f"draws gives a log BF10 of {fixed(test.log_bf10_savage_dickey, 2)}, and quadrature "
        f"{fixed(test.log_bf10, 2)}."
        for test in run["paired_tests"].dropna(subset="log_bf10_savage_dickey").itertuples()
    ]
    return paragraph(*sentences)


def _regressions(run: Run) -> str:
    sentences = [
        "@by-n shows how this run's probabilities change with n and the effect, and @maps maps "
        "them."
    ]
    coefficients = run["regression_coefficients"]
    for outcome, models in run["regression_models"].groupby("outcome", sort=False):
        best = winner(models)
        own = coefficients[
            (coefficients["outcome"] == outcome)
            & coefficients["term"].isin(best["model"].split("+"))
        ]
        trends = [
            f"{verb} with {listed(map(term, names))}"
            for verb, names in (
                ("rises", own["term"][own["low"] > 0]),
                ("falls", own["term"][own["high"] < 0]),
            )
            if len(names)
        ]
        sentences.append(
            f"For {_outcome(outcome)}, this run's best model is {term(best['model'])} "
            f"(R² = {fixed(best['r2'], 3)}, log BF_M = {fixed(best['log_bf_m'], 2)})"
            f"{': it ' * bool(trends)}{', and '.join(trends)}."
        )
    if run["regression_models"]["outcome"].nunique() < len(regression.OUTCOMES):
        sentences.append("An outcome that does not vary has no regression.")
    if len(coefficients):
        sentences.append("@coefficients has the coefficients, and @models every model.")
    return paragraph(*sentences)


def curvature(diagnostics: pd.DataFrame) -> str:
    gains = [
        f"from {fixed(row.r2, 3)} to {fixed(row.curved_r2, 3)} for {_outcome(row.outcome)}"
        for row in diagnostics[diagnostics["curvature_p"] < CURVED_P].itertuples()
    ]
    found = (
        f"raises R² {listed(gains)} (F test, p < {CURVED_P}). So the slopes describe trends over "
        "these ranges, and the equations should not be used to predict a single study."
        if gains
        else f"improves no fit at p < {CURVED_P}."
    )
    return (
        f"In this run, adding squares and products of the covariates to the regressions {found} "
        "@residuals and @diagnostics show the residuals."
    )


def _cells(run: Run) -> str:
    tests = run["cell_tests"].dropna(subset="log_bf10")
    sentences = ["@ratios shows this run's ratio of the median logs in each cell."]
    for name, words in ("ratio", "ratio > 1"), ("difference", "log BF_H1 > log BF_H0"):
        values = tests["log_bf10"][tests["test"] == name]
        sentences.append(
            f"The test of {words} was decided in favour in {(values > MODERATE).sum()} of "
            f"{counted(len(values), 'testable cell')} and against in {(values < -MODERATE).sum()}, "
            f"with a mean log BF10 of {fixed(values.mean(), 2)}."
            if len(values)
            else f"No cell could be tested for {words}."
        )
    against = tests["effect_high"][
        (tests["test"] == "difference") & (tests["log_bf10"] < -MODERATE)
    ]
    if 0 < len(against) < tests["cell"].nunique() and (against > 0).all():
        sentences.append(
            "Of the cells that went against it, half or more have effects of at most "
            f"{plain(against.quantile(0.5, interpolation='higher'))}."
        )
    return paragraph(
        *sentences,
        "The ratio is unstable where the median log BF_H0 is near zero; the difference is not.",
    )


def _first_sizes(run: Run) -> str:
    def reach(truth: str) -> str:
        rows = run["first_n"][run["first_n"]["truth"] == truth]
        known = rows["exact" if run.has_population else "bin_low"].notna()
        passed = [
            f"{above([row.threshold])} from n = {count(row.exact)}"
            + " (the smallest studied)" * (row.exact == run.study.n.ends[0])
            if run.has_population
            else f"{above([row.threshold])} in the bin of n up to {count(row.bin_high)}"
            for row in rows[known].itertuples()
        ]
        parts = [listed(passed)] if passed else []
        if not known.all():
            parts.append(f"{above(rows['threshold'][~known], last='or')} at no n in the range")
        return ", and ".join(f"reaches {part}" for part in parts)

    return (
        "We count a threshold as reached when it is passed more than half the time. In "
        f"{'the population' if run.has_population else 'this run'}, a true effect {reach('h1')}. "
        f"A true null {reach('h0')} (@first-n, @half)."
    )


def _anova(run: Run) -> str:
    tests = run["anova_substitution"].iloc[0]
    tested = (
        "Each cell's probabilities were also tested against one half (@half-tests-figure, "
        f"@cell-table). Of this run's {count(tests['tests'])} tests, {count(tests['too_small'])} "
        f"had fewer than three conditions, and {count(tests['no_variance'])} had no variance and "
        "hence no finite t."
    )
    if run["anova_models"].empty:
        return (
            f"{tested} There is no ANOVA, which needs two thresholds, three testable cells and "
            "some residual variation."
        )
    bests = [winner(run[name]) for name in ("anova_models", "anova_additive_models")]
    full, additive = (
        f"{term(best['model'])} (log BF_M = {fixed(best['log_bf_m'], 2)}, posterior "
        f"R² = {fixed(best['r2'], 3)})"
        for best in bests
    )
    interacting = sum(":" in best["model"] and best["log_bf_m"] > MODERATE for best in bests)
    return paragraph(
        tested,
        "The ANOVA leaves out the cells that are too small." if tests["too_small"] else None,
        f"With the cell × factor terms, the ANOVA's best model is {full}; without them it is "
        f"{additive}. @anova has both.",
        (
            "So the cells do not establish that raising the threshold affects the hypotheses "
            "differently.",
            "So whether the threshold's effect differs between the hypotheses depends on the "
            "model.",
            "Either way, the effect of raising the threshold differs between the hypotheses.",
        )[interacting],
        "We take the log BF10 of a test with no variance as ∞ if its probabilities are above one "
        "half, and otherwise as −∞. As in the preprint's footnote 3, these are replaced by the "
        f"largest and the smallest finite value (here {fixed(tests['largest'], 1)} and "
        f"{fixed(tests['smallest'], 1)}). The size of log BF_M hangs on these few extreme values."
        if tests["no_variance"]
        else None,
        "It therefore differs from seed to seed, and in the sensitivity report, whose computed "
        "probabilities leave fewer tests without variance."
        if tests["no_variance"] and run.simulated and not run.study.inexact
        else None,
    )


def sentences(run: Run) -> dict[str, str | None]:
    fitted = len(run["regression_coefficients"])
    return {
        "means": _means(run),
        "regressions": _regressions(run),
        "curvature": curvature(run["regression_diagnostics"]) if fitted else None,
        "cells": _cells(run),
        "first_sizes": _first_sizes(run),
        "anova": _anova(run),
    }
