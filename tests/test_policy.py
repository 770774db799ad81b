"""The policy report, against literal studies judged by pingouin and statsmodels."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pingouin
import pytest
from scipy import optimize, stats
from statsmodels.stats.weightstats import ttost_ind

from bfthresholds import InputError
from bfthresholds.config import reading
from bfthresholds.config.policy import Policy
from bfthresholds.stages.policy import remedies
from bfthresholds.stages.statistics.criterion import judged, winners_by_penalty
from helpers import CHECKOUT, STRAY, pdf_text, run

pytestmark = pytest.mark.xdist_group("policy")
STUDIES = 40_000


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("policy")
    assert "ask for 6/6" in " ".join(run(directory, "policy").split())
    return directory


@pytest.fixture(scope="module")
def table(directory):
    return lambda name: pd.read_csv(directory / f"results/policy/tables/{name}.csv")


@cache
def literal_t(effect, sds=(1, 1), ratio=1):
    """|t| of two groups at n = 20, 30, ... 200."""
    random = np.random.default_rng([13, round(100 * effect), ratio])
    x, y = (random.normal(0, sd, (STUDIES, 200 * r)) for sd, r in zip(sds, (1, ratio), strict=True))
    n = np.arange(20, 201, 10)
    means, squares = [], 0
    for values, size in (x + effect, n), (y, ratio * n):
        means.append(values.cumsum(axis=1)[:, size - 1] / size)
        squares += (values**2).cumsum(axis=1)[:, size - 1] - size * means[-1] ** 2
    error = np.sqrt(squares / (n + ratio * n - 2) * (1 + 1 / ratio) / n)
    return dict(zip(n, np.abs((means[0] - means[1]) / error).T.copy(), strict=True))


@cache
def critical_t(n, n2, bf10):
    def excess(t):
        return np.log(pingouin.bayesfactor_ttest(t, n, n2, r=2**-0.5) / bf10)

    return optimize.brentq(excess, 0.0, 8.0, xtol=1e-7) if excess(0.0) < 0 else 0


def literal(t, looks, k1, k0, ratio=1):
    """The shares that end for H1 and for H0, and the mean n."""
    ended, size = np.zeros(STUDIES), np.zeros(STUDIES)
    for n in looks:
        verdict = 1 * (t[n] > critical_t(n, ratio * n, k1)) - (
            t[n] < critical_t(n, ratio * n, 1 / k0)
        )
        size, ended = np.where(ended, size, n), np.where(ended, ended, verdict)
    return np.mean(ended > 0), np.mean(ended < 0), size.mean()


def looks_of(row):
    return range(20 if row.sampling == "sequential" else int(row.n), int(row.n) + 1, 10)


def within_error(found, rate, studies=STUDIES):
    """4.5 standard errors, since over a thousand rates are compared."""
    return abs(found - rate) <= 4.5 * np.sqrt((rate * (1 - rate) + 1 / studies) / studies)


def test_every_outcome_agrees_with_literal_studies(table):
    rows = table("outcomes")
    assert len(rows) == 6 * 2 * 5 * 6
    for row in rows.itertuples():
        effects = [0.15, 0.36, 0.65] if row.truth == "typical" else [row.effect]
        for_h1, for_h0, mean_n = np.mean(
            [literal(literal_t(effect), looks_of(row), row.k1, row.k0) for effect in effects],
            axis=0,
        )
        right, wrong = (for_h0, for_h1) if row.truth == "h0" else (for_h1, for_h0)
        assert within_error(right, row.right) and within_error(wrong, row.misleading), row
        assert mean_n == pytest.approx(row.mean_n, rel=0.015)


def test_the_participants_needed_agree_with_literal_studies(table):
    costs = table("costs").set_index(["rule", "sampling"], drop=False)
    row = costs.loc["calibrated", "sequential"]
    h0, h1 = (literal(literal_t(effect), looks_of(row), row.k1, row.k0) for effect in (0, 0.4))
    assert min(h0[1], h1[0]) > 0.8 - 0.006
    assert (h0[2], h1[2]) == pytest.approx((row.mean_n_h0, row.mean_n_h1), rel=0.01)

    def power(n):
        return stats.nct.sf(critical_t(n, n, 3), 2 * n - 2, 0.4 * np.sqrt(n / 2))

    n = int(costs.loc["calibrated", "fixed"].n)
    assert power(n - 1) < 0.8 <= power(n)
    assert np.isnan(costs.loc["preprint", "sequential"].n)


def test_the_preprints_rule_is_safe_from_the_stated_n(table):
    def called_absent(n):
        ends = np.array([-1, 1]) * critical_t(n, n, 1 / 3)
        return np.ptp(stats.nct.cdf(ends, 2 * n - 2, 0.4 * np.sqrt(n / 2)))

    (n,) = table("safe_sizes").query("kind == 'independent' and effect == 0.4")["n"]
    assert called_absent(n) <= 0.05 < called_absent(n - 1)


def test_wrong_conclusions_of_no_effect_are_counted_in_a_literature(table):
    rules = table("outcomes").query(
        "rule == 'calibrated' and sampling == 'fixed' and truth == 'h0'"
    )
    absent = np.mean(
        [
            [literal(literal_t(d), [row.n], row.k1, row.k0)[1] for d in (0, 0.15, 0.36, 0.65)]
            for row in rules.itertuples()
        ],
        axis=0,
    )
    found = table("wrong_nulls").query("rule == 'calibrated' and sampling == 'fixed'")
    for share, wrong in zip(found["null_share"], found["wrong"], strict=True):
        real = (1 - share) * absent[1:].mean()
        assert wrong == pytest.approx(real / (real + share * absent[0]), abs=0.004)


def test_unequal_spreads_agree_with_literal_studies(table):
    rows = table("violations").query("case.str.contains('the smaller') and rule == 'preprint'")
    assert len(rows) == 10
    for row in rows.itertuples():
        null, effect = (
            literal(literal_t(delta * np.sqrt(2), (2, 1), 2), looks_of(row), 10, 3, ratio=2)
            for delta in (0, 0.4)
        )
        assert within_error(null[0], row.misleading_h0, 28_000)
        assert within_error(effect[1], row.misleading_h1, 28_000)


def test_simulated_normal_data_give_the_computed_rates(table):
    both = table("violations").query("case.str.contains('normal')").merge(table("outcomes"))
    for truth, own in ("h0", "h0"), ("smallest", "h1"):
        for row in both[both["truth"] == truth].to_dict("records"):
            assert within_error(row[f"misleading_{own}"], row["misleading"], row["studies"])


@pytest.mark.parametrize(("n", "alpha"), [(30, 0.12), (60, 0.05), (200, 0.05)])
def test_tost_agrees_with_statsmodels(n, alpha):
    found = remedies.frequentist(Policy().terms, n, remedies.Errors(0.05, alpha))
    x, y = np.random.default_rng(n).normal(size=(2, n, STUDIES))
    # In pooled sds, since the bounds are.
    sd = np.sqrt((x.var(axis=0, ddof=1) + y.var(axis=0, ddof=1)) / 2)
    for effect, name in (0, "right_h0"), (0.4, "misleading_h1"):
        p, _, _ = ttost_ind((x + effect) / sd, y / sd, -0.4, 0.4)
        equivalent = (p < alpha) & (stats.ttest_ind(x + effect, y).pvalue > 0.05)
        assert within_error(np.mean(equivalent), found[name]) and found[name] > 0.01
    significant = (p > alpha) & (stats.ttest_ind(x + 0.4, y).pvalue < 0.05)
    assert within_error(np.mean(significant), found["right_h1"])


def test_methods_are_compared_at_the_calibrated_rules_errors(table):
    rows = table("remedies").query("method != 'tost-nominal'")
    usual = rows.query("method == 'usual'")
    both = rows.merge(usual, on=["sampling", "n"], suffixes=("", "_usual"))
    for name in "misleading_h0", "misleading_h1":
        assert both[name].to_numpy() == pytest.approx(both[f"{name}_usual"], abs=7e-4)
    symmetric = both.query("sampling == 'fixed' and method != 'directional'")
    assert symmetric["right_h0"].to_numpy() == pytest.approx(symmetric["right_h0_usual"], abs=1e-5)


def test_the_first_page_has_the_answer_and_the_readme_repeats_it(directory, table):
    text = pdf_text(directory / "results/policy.pdf")
    assert not re.search(STRAY, text)
    first_page = text[: text.index("1 Assumptions")]
    readme = " ".join((CHECKOUT / "README.md").read_text(encoding="utf-8").split())
    for row in table("criterion").query("rule in ['calibrated', 'both-6']").itertuples():
        for page in first_page, readme:
            assert f"right in {row.right:.0%}" in page and f"{row.misleading:.1%}" in page
    settings = Policy()
    assert settings.misleading_h0 == settings.misleading_h1
    assert (
        f"at {settings.misleading_h0:.0%}, under a true null and at δ = "
        f"{settings.smallest_effect}, for two groups of {min(settings.sizes)} to "
        f"{max(settings.sizes)},"
    ) in readme
    assert "Other criteria" in first_page and "4.987" in first_page


@pytest.mark.parametrize(
    ("setting", "rerun"),
    [
        ("simulation.conditions=50", set()),
        ("policy.null_shares=0.3", {"wrong_nulls", "typeset"}),
        ("policy.power=0.9", {"costs", "typeset"}),
        ("seed=1", {"violations", "typeset"}),
    ],
)
def test_only_what_changed_is_rerun(directory, setting, rerun):
    printed = run(directory, "policy", "--dry-run", "--config", setting)
    assert set(re.findall(r"^(?:local)?rule policy_(\w+):", printed, re.MULTILINE)) == rerun


def test_another_field_gets_another_answer(tmp_path):
    (tmp_path / "config.yaml").write_text(
        "policy: {kind: paired, smallest_effect: 0.9, n: 40, first_look: 30, "
        "effect: {distribution: gamma, a: 3, scale: 0.3}}"
    )
    assert "Ask for 3/3" in run(tmp_path, "policy")
    text = pdf_text(tmp_path / "results/policy.pdf")
    assert "too small to match" in text
    assert "Lovakov" not in text and "Brysbaert" not in text and not re.search(STRAY, text)


@pytest.mark.parametrize(
    ("right", "misleading", "chosen"),
    [(0.70, 0.05, "both-3"), (0.68, 0.05, "calibrated"), (0.90, 0.051, "calibrated")],
)
def test_the_criterion(right, misleading, chosen):
    rates = {"both-3": (right, misleading), "both-6": (0.5, 0.01), "calibrated": (0.705, 0.05)}
    rows = pd.DataFrame(
        [(rule, truth, *own) for rule, own in rates.items() for truth in ("h0", "smallest")],
        columns=["rule", "truth", "right", "misleading"],
    ).assign(sampling="fixed", effect=0, weight=1, undecided=0, mean_n=1)
    found = judged(rows, Policy().terms)
    assert found.query("recommended")["rule"].tolist() == [chosen]
    for rule, penalty in winners_by_penalty(found):
        score = found["right"] - (penalty + 0.01) * found["misleading"]
        assert found["rule"][score.idxmax()] == rule


def test_the_shipped_settings_are_the_defaults():
    assert reading.load(CHECKOUT / "config.yaml").policy == Policy(seed=20240414)


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("n=[20, 50, 100]", "policy.n must be one value, [low, high] or {values: [...]}"),
        ("n={values: [3, 50]}", "n must be from 5 to 5,000, not 3"),
        ("effect=0", "none can be 0"),
        ("misleading_h1=5", "policy.misleading_h1 must be at most 0.5"),
        ("null_shares=[0.5, 1]", "policy.null_shares must be below 1"),
        ("smalest_effect=1", "did you mean smallest_effect"),
    ],
)
def test_a_bad_setting_is_named(setting, said):
    with pytest.raises(InputError, match=re.escape(said)):
        reading.load(CHECKOUT / "config.yaml", [], [f"policy.{setting}"])
