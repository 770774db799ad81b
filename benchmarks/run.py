"""Speed as a ratio to a baseline measured in the same run: `make bench`.

Times are CPU time, except the app's.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pingouin

import bfthresholds as bft
from bfthresholds.config.schema import Scenario
from bfthresholds.runner.environment import keep_freed_memory
from bfthresholds.study import monte_carlo  # noqa: F401  (so that loading it is not timed)
from bfthresholds.study.simulation import simulate
from browser import Tab, chromium, served

RANDOM = np.random.Generator(np.random.SFC64(1))
INFORMED = bft.StudentT(df=3, location=0.35, scale=0.102)
INTERVAL = -0.1, 0.1
CONDITIONS = REPLICATES = 10_000
TESTS = 2 * CONDITIONS * REPLICATES
# Types a value, and gives the milliseconds until the frame in which each slot is first current.
SHOWN_AFTER = """async (control, value) => {
  const [page, start, times] = [control.closest("[data-page]"), performance.now(), {}];
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  while (!times.done) {
    await new Promise(requestAnimationFrame);
    for (const slot of page.querySelectorAll("[data-slot]:not([inert])"))
      times[slot.dataset.slot] ??= performance.now() - start;
    if (!page.querySelector("[aria-busy]")) times.done = performance.now() - start;
  }
  return times;
}"""


def seconds(function: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of several calls."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return min(times)


def child_seconds(*arguments: str) -> float:
    """The CPU time of a `bfthresholds` command and everything that it starts."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    script = "from bfthresholds.cli.main import main; main()"
    subprocess.run([sys.executable, "-c", script, *arguments], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def show(name: str, taken: float, comparison: str = "") -> None:
    unit, factor = ("s", 1) if taken >= 0.3 else ("ms", 1e3) if taken >= 1e-4 else ("µs", 1e6)
    print(f"  {name:<54}{taken * factor:>11,.2f} {unit:<3} {comparison}", flush=True)


def pingouin_ttest() -> float:
    samples = [RANDOM.normal([[0.3], [0]], 1, (2, n)) for n in RANDOM.integers(5, 201, 300)]
    return seconds(lambda: [pingouin.ttest(x, y, paired=True) for x, y in samples], 3) / 300


def engine(name: str, conditions: int, **settings: object) -> float:
    """The time for the full study, scaled up from `conditions`."""
    study = Scenario.model_validate(settings).study()
    return (
        seconds(lambda: simulate(study, name, 1, conditions, REPLICATES)) * CONDITIONS / conditions
    )


def engines(ttest: float) -> None:
    loop = ttest * TESTS
    print("The study: 10,000 conditions × 10,000 replicates × 2 tests")
    show("pingouin.ttest loop (300 calls, scaled up)", loop, f"{loop / 3600:.0f} hours")
    buffer = np.empty(REPLICATES)
    normal = seconds(lambda: RANDOM.standard_normal(out=buffer), 200) * CONDITIONS
    gamma = seconds(lambda: RANDOM.standard_gamma(50, out=buffer), 200) * CONDITIONS
    uniform = seconds(lambda: RANDOM.random(out=buffer), 200) * CONDITIONS
    few_draws, all_draws = 2 * normal + gamma + 3 * uniform, 2 * 102.5 * normal

    def against(taken: float, draws: float = 0) -> str:
        return f"{loop / taken:,.0f}× faster" + (
            f", {taken / draws:.2f}× its draws" if draws else ""
        )

    with tempfile.TemporaryDirectory() as folder:
        whole = child_seconds("run", "conditions", "--directory", folder)
        idle = child_seconds("run", "conditions", "--directory", folder)
    show("statistics: the workflow, with Snakemake and imports", whole, against(whole))
    show("statistics: its jobs (the above less an idle call)", whole - idle, against(whole - idle))
    default = engine("statistics", CONDITIONS)
    show("statistics: in process", default, against(default, few_draws))
    show("  its random numbers alone (scaled up)", few_draws)
    raw = engine("observations", 200, simulation={"n": [102, 103]})
    show("observations (200 conditions at the mean n, scaled up)", raw, against(raw, all_draws))
    show("  its random numbers alone (scaled up)", all_draws)
    exact = engine("exact", CONDITIONS)
    show("exact", exact, against(exact))

    print("Other tests on the statistics engine (1,000 conditions, scaled up)")
    shifted = {"family": "t", "df": 3, "location": 0.35, "scale": "effect"}
    interval, moment = {"null_interval": [-0.1, 0.1]}, {"family": "moment"}
    for name, test in {
        "independent": {"kind": "independent"},
        "one-sided": {"alternative": "greater"},
        "shifted t prior, scale tied to the effect": {"prior": shifted},
        "informed prior": {"prior": shifted | {"scale": 0.102}},
        "shifted and tied, one-sided": {"prior": shifted, "alternative": "greater"},
        "interval null": interval | {"prior": {"scale": 0.707}},
        "interval null, scale tied to the effect": interval,
        "moment prior": {"prior": moment | {"scale": 0.35}},
        "moment prior, scale tied to the effect": {"prior": moment},
        "interval null and moment prior, tied": interval | {"prior": moment},
    }.items():
        taken = engine("statistics", 1000, test=test)
        show(name, taken, f"{taken / default:.1f}× the preprint's test")


def bayes_factors() -> None:
    count = 1_000_000
    t, n = RANDOM.normal(0, 4, count), RANDOM.integers(5, 201, count)
    scale = RANDOM.uniform(0.1, 2, count)
    cases = list(zip(t[:1000].tolist(), n[:1000].tolist(), scale[:1000].tolist(), strict=True))
    theirs = seconds(lambda: [pingouin.bayesfactor_ttest(a, b, r=c) for a, b, c in cases], 3) / 1000
    print("log_bf10, for each of many different (t, n, scale)")
    show("pingouin.bayesfactor_ttest (1,000 calls)", theirs)
    shifted = partial(bft.StudentT, df=3, location=0.35)
    for name, size, family, side, null in (
        ("two-sided Cauchy, a million values", count, bft.Cauchy, "two-sided", None),
        ("one-sided Cauchy, 100,000", 100_000, bft.Cauchy, "greater", None),
        ("two-sided shifted t, 100,000", 100_000, shifted, "two-sided", None),
        ("one-sided shifted t, 100,000", 100_000, shifted, "greater", None),
        ("two-sided moment, 100,000", 100_000, bft.NormalMoment, "two-sided", None),
        ("one-sided moment, 30,000", 30_000, bft.NormalMoment, "greater", None),
        ("Cauchy with an interval null, 30,000", 30_000, bft.Cauchy, "two-sided", INTERVAL),
        ("moment with an interval null, 30,000", 30_000, bft.NormalMoment, "two-sided", INTERVAL),
        ("two-sided Cauchy, one value", 1, bft.Cauchy, "two-sided", None),
    ):
        prior = family(scale=scale[:size])
        call = partial(bft.log_bf10, t[:size], n[:size], None, prior, side, null)
        taken = seconds(call, 1 if size > 1 else 200) / size
        show(name, taken, f"{theirs / taken:.1f}× pingouin's speed")


def against_bayespower() -> None:
    """BayesPower 1.0.5 is not run: its times are stored, in calls of this `pingouin.ttest`."""
    x, y = RANDOM.normal(size=(2, 100))
    ttest = seconds(lambda: [pingouin.ttest(x, y, paired=True) for _ in range(50)], 5) / 50
    questions = {
        "n = 60 under both truths": lambda design: design.fixed(60, [0.5, 0]),
        "n for 90% under H1": lambda design: design.sample_size(0.5, 0.9),
        "n for 90% under H0": lambda design: design.sample_size(0, 0.9, "h0"),
    }
    priors = {"Cauchy": bft.Cauchy(), "StudentT": INFORMED, "NormalMoment": bft.NormalMoment()}

    def answer(case: Any) -> object:
        design = bft.Design(
            test="independent",
            k1=6,
            k0=6,
            prior=priors[case.prior.partition("(")[0]],
            alternative=case.alternative,
            null_interval=case.null_interval.split(" to ") if case.null_interval else None,
        )
        return questions[case.question](design)

    print("Two groups, both thresholds 6, δ = 0.5")
    for case in pd.read_csv(
        Path(__file__).with_name("peer_times.csv"), na_filter=False
    ).itertuples():
        taken = seconds(partial(answer, case), 5)
        ratio = case.bayespower_ttest_calls * ttest / taken
        show(f"{case.case}: {case.question}", taken, f"{ratio:.1f}× BayesPower's speed")


def designs(ttest: float) -> None:
    print("Designs")
    for name, design in {
        "default prior": bft.Design(k1=6, k0=6),
        "default, two groups, one-sided": bft.Design(
            k1=6, k0=6, test="independent", alternative="greater"
        ),
        "informed, two groups": bft.Design(k1=6, k0=6, test="independent", prior=INFORMED),
        "interval null": bft.Design(k1=6, k0=6, null_interval=INTERVAL),
    }.items():
        for question, call in {
            "fixed": partial(design.fixed, 60, 0.4),
            "sample size": partial(design.sample_size, 0.4),
            "191 looks": partial(design.sequential, range(10, 201), 0.4),
        }.items():
            taken = seconds(call, 5)
            show(f"{name}: {question}", taken, f"{taken / ttest:.1f} pingouin.ttest calls")


def solvers(ttest: float) -> None:
    print("Solvers, with both caps at 5%")
    paired, groups = bft.Design(), bft.Design(test="independent")
    for name, call in {
        "calibrate, δ = 0.4, n = 60": partial(paired.calibrate, 0.4, 60),
        "calibrate, 19 looks": partial(paired.calibrate, 0.4, range(20, 201, 10)),
        "cheapest for 90%, δ = 0.4, every 10": partial(paired.cheapest, 0.4, 0.9),
        "the same, every 1": partial(paired.cheapest, 0.4, 0.9, step=1),
        "the same, two groups, δ = 0.2, every 10": partial(groups.cheapest, 0.2, 0.9),
    }.items():
        taken = seconds(call, 2)
        show(name, taken, f"{taken / ttest:,.0f} pingouin.ttest calls")


def commands() -> None:
    print("Commands, with start-up")
    for line in (
        "bf --t 2.5 --n 30",
        "plan --effect 0.4",
        "plan --effect 0.4 --looks 10:200 --k0 6",
        "plan --effect 0.4 --power 0.9 --cheapest",
    ):
        show(line, child_seconds(*line.split()))
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/data.csv"
        pd.DataFrame(RANDOM.normal(size=(1_000_000, 2)).round(4), columns=["a", "b"]).to_csv(path)
        theirs = seconds(lambda: pd.read_csv(path))
        taken = child_seconds("bf", path, "--x=a", "--y=b", "--test=paired")
        show("bf on a million rows", taken, f"{taken / theirs:.0f}× pandas.read_csv alone")


def app(ttest: float) -> None:
    print("The app in Chromium, from a changed input (wall time, median of 7)")
    with served() as (address, _), chromium() as browser:
        for name, query, label, values, slots in (
            ("Plan", "", "Sample size n", range(61, 68), ["summary", "first-plot", "second-plot"]),
            ("Analyse", "?page=analyse", "t", range(1, 8), ["summary", "first-plot"]),
            (
                "Explore",
                "?page=explore",
                "Sample sizes",
                [f"5 {n}" for n in range(201, 208)],
                ["summary", "first-plot", "third-plot"],
            ),
        ):
            tab = Tab(browser.new_page(), address + query)
            times = [tab.field(label).evaluate(SHOWN_AFTER, str(value)) for value in values]
            for slot in [*slots, "done"]:
                taken = np.median([own[slot] for own in times]) / 1e3
                show(f"{name}: {slot}", taken, f"{taken / ttest:,.0f} pingouin.ttest calls")


if __name__ == "__main__":
    baseline = pingouin_ttest()
    bayes_factors()
    against_bayespower()
    designs(baseline)
    solvers(baseline)
    commands()
    app(baseline)
    keep_freed_memory()  # as the workflow's jobs do, and the library does not
    engines(baseline)
