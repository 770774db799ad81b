import re
from typing import get_args

import pytest

from bfthresholds import InputError
from bfthresholds.app.forms import shared
from bfthresholds.config import reading, schema
from bfthresholds.config.schema import Scenario
from bfthresholds.study.data_models import DATA_MODELS
from bfthresholds.study.sufficient import SCORES
from bfthresholds.ttest.families import FAMILIES
from bfthresholds.ttest.hypotheses import SIDES
from bfthresholds.ttest.t_test import KINDS
from helpers import CHECKOUT


@pytest.fixture
def load(tmp_path):
    def loaded(text, *arguments, encoding="utf-8"):
        path = tmp_path / "mine.yaml"
        path.write_bytes(text.encode(encoding))
        return reading.load(CHECKOUT / "config.yaml", [path], arguments)

    return loaded


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeffseed: 20240414\r\nsimulation:\r\n  conditions: 1e4\r\n",
        "test: {alternative: two.sided, kind: Paired, prior: {family: Cauchy, scale: Effect}}",
        "simulation:\n  # conditions: 5\nthresholds: [10,3,6]",
        "simulation: {replicates: '10_000', sd: [3/10, 2.0]}",
        '{"simulation": {"n": [5,200], "table": null}}',
    ],
)
def test_ways_to_write_the_preprints_settings(load, text):
    assert load(text).scenarios["preprint"] == Scenario()


@pytest.mark.parametrize("end", ["-inf", "-.inf", "-Inf", "−∞"])
def test_ways_to_write_an_infinite_end(load, end):
    config = load(f"test: {{null_interval: [{end}, 0]}}\nsimulation: {{null_effect: Opposite}}")
    assert config.scenarios["preprint"].test.null_interval == [-float("inf"), 0]


def test_a_value_fixes_a_range(load):
    assert load("simulation: {n: 30}").scenarios["preprint"].simulation.n == [30, 30]


def test_another_source_replaces_the_inherited_one(load):
    config = load(
        "simulation: {effect: {distribution: gamma, a: 2, scale: 0.2}}\nscenarios:\n"
        "  same: {simulation: {effect: {a: 3}}}\n"
        "  other: {simulation: {effect: {distribution: expon, loc: 0.1}}}\n"
        "  listed: {simulation: {effect: {values: [0.2, 1/2]}}}"
    )
    assert [config.scenarios[name].simulation.effect for name in ("same", "other", "listed")] == [
        {"distribution": "gamma", "a": 3, "scale": 0.2},
        {"distribution": "expon", "loc": 0.1},
        {"values": [0.2, 0.5]},
    ]


def test_a_scenario_without_a_population_stays_out_of_the_sensitivity_report(load):
    skewed = "scenarios: {skewed: {simulation: {noise: expon}}}"
    assert "skewed" not in load(skewed).sensitivity
    assert "simulation.noise" in load(skewed, "sensitivity=skewed").sensitivity_fault
    assert "simulation.noise" in load("simulation: {noise: expon}").sensitivity_fault


def test_scenarios_override_and_inherit(load):
    config = load(
        "seed: 7\ntest: {prior: {family: t, df: 3, scale: 1}}\n"
        "scenarios: {2024: {test: {prior: {family: normal}}}}\nrun: 2024"
    )
    scenario = config.scenarios["2024"]
    assert (scenario.seed, scenario.test.prior.scale, scenario.test.prior.df) == (7, 1, None)
    assert config.run == ["2024"] and config.sensitivity[-1] == "2024"


def test_a_users_scenario_replaces_a_shipped_one_of_its_name(load):
    mine = load("scenarios: {informed: {test: {prior: {scale: 0.5}}}, normal: }").scenarios
    assert mine["informed"].changes() == {"test.prior.scale": 0.5} and not mine["normal"].changes()


def test_a_copy_of_the_shipped_file_changes_nothing_in_that(tmp_path):
    (tmp_path / "mine.yaml").write_text("scenarios: {informed: {test: {prior: {scale: 0.5}}}}")
    shipped = CHECKOUT / "config.yaml"
    assert reading.load(shipped, [shipped, tmp_path / "mine.yaml"]) == reading.load(
        shipped, [tmp_path / "mine.yaml"]
    )


def test_config_arguments_edit_a_scenario_whatever_its_name(load):
    config = load(
        "scenarios: {1_2344_5678: {}, 'null': {}}",
        "scenarios.cauchy-0.707.test.kind=independent",
        "scenarios.informed.test.prior.family=T",
        "run=1_2344_5678",
    )
    assert set(config.scenarios["cauchy-0.707"].changes()) == {"test.prior.scale", "test.kind"}
    assert config.scenarios["informed"].test.prior.df == 3 and config.run == ["1_2344_5678"]


def test_a_quoted_null_is_a_name(load):
    assert load('scenarios: {null: {}}\nrun: "null"').run == ["null"]
    assert load("run: null").run == ["preprint"]


def test_restating_a_family_keeps_its_df(load):
    config = load("test: {prior: {family: t, df: 4}}\nscenarios: {a: {test: {prior: {family: t}}}}")
    assert config.scenarios["a"].test.prior.df == 4


def test_the_schema_names_every_family_kind_and_side():
    assert set(get_args(schema.Family)) == set(FAMILIES) == set(shared.FAMILIES)
    assert set(get_args(schema.Kind)) == set(KINDS) == set(DATA_MODELS)
    assert set(KINDS) == set(SCORES) == set(shared.TESTS)
    assert set(get_args(schema.Alternative)) == set(SIDES)


def test_only_settings_that_define_the_study_count_as_changes(load):
    assert (
        not load("seed: 1\nsimulation: {engine: exact, shards: 9}").scenarios["preprint"].changes()
    )
    assert load("test: {prior: {scale: 1}}").scenarios["preprint"].changes() == {
        "test.prior.scale": 1
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("simulaton: {}", "did you mean simulation"),
        (
            "simulation: {replicats: 5}",
            "simulation has an unknown key 'replicats' (did you mean replicates?)",
        ),
        ("simulation: {sd: [2, 0.3]}", "simulation.sd must be [low, high]"),
        ("simulation: {n: [1, 9]}", "simulation.n must be at least 2, not 1"),
        (
            "simulation: {conditions: 1e9}",
            "simulation.conditions must be at most 1,000,000",
        ),
        ("simulation: {conditions: 10.000}", "no thousands separator"),
        ("simulation: {effect: [-1, 1]}", "must not reach 0"),
        ("simulation: {group_ratio: 2}", "group_ratio applies only when test.kind is independent"),
        ("simulation: {sd: 0.001}", "times simulation.jitter"),
        ("thresholds: [1, 3]", "thresholds must be above 1"),
        ("thresholds: [3, 3.0]", "thresholds must be 1 to 6 different numbers"),
        (
            "test: {prior: {scale: -1}}",
            "test.prior.scale must be at least 1e-06, not −1; it may also be 'effect'",
        ),
        ("analysis: 3", "analysis must hold keys"),
        ("thresholds: [2,5, 6]", "ambiguous"),
        (
            "test:\n  prior:\n    scale: 0,5",
            "not 0,5: write a decimal point",
        ),
        ("test: {prior: {scale: 1,5}}", "decimals take a point"),
        ("test: {prior: {family: t}}", "df goes with the t family"),
        ("test: {kind: pared}", "test.kind must be one of paired, one-sample, independent"),
        ("test: {null_interval: [0.1, -0.1]}", "test.null_interval must have low below high"),
        ("test: {null_interval: [-inf, inf]}", "test.null_interval [-inf, inf] with alternative"),
        ("test: {null_interval: [-inf, 0]}", "simulation.null_effect is needed"),
        ("simulation: {null_effect: 0.1}", "simulation.null_effect must lie in the null δ = 0"),
        ("test: {null_interval: [-9, 9]}", "simulation.effect gives no δ that H1 includes"),
        (
            "test: {kind: independent, prior: {earlier: {t: 2, n: 9}}}",
            "needs prior.earlier.n2",
        ),
        ("seed: 1\nseed: 2", 'line 2: repeated key "seed"'),
        ("thresholds: [1 1/2]", "not 1 1/2"),
        ("seed:", "seed must be a whole number"),
        ("simulation:\n\tshards: 2", "indent with spaces"),
        ("scenarios: {a: {test: {prior: {scal: 1}}}}", "scenarios.a.test.prior has an unknown key"),
        ("run: [preprnt]", "did you mean preprint"),
        *(
            (f"scenarios: {{'{name}': {{}}}}", "the name")
            for name in ("../up", "a/b", "#x", "$(x)", "=1+1", "-rf", "a b", "Expected", "PREPRINT")
        ),
    ],
)
def test_faults_are_named_in_one_line(load, text, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        load(text)
    assert "\n" not in str(caught.value)


def test_other_encodings_are_named(load):
    with pytest.raises(InputError, match="save it as UTF-8"):
        load("seed: 1", encoding="utf-16")


def test_new_defaults_need_not_suit_every_shipped_scenario(load):
    config = load("simulation: {correlation: 0.5}")
    assert (
        config.scenarios["one-sample"].simulation.correlation == 0 and not config.sensitivity_fault
    )
    assert config.scenarios["normal"].simulation.correlation == 0.5
    config = load("simulation: {effect: 0.001, sd: 0.001, jitter: 0}")
    assert config.run == ["preprint"] and "small-effects" in config.sensitivity_fault


def test_a_supplied_table_stays_out_of_the_sensitivity_report(load):
    theirs = "scenarios: {theirs: {simulation: {table: a.csv}}}\n"
    assert "theirs" not in load(theirs).sensitivity
    assert "supplies a table" in load(theirs + "sensitivity: [theirs]").sensitivity_fault
