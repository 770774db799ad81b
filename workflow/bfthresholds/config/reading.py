"""Reading configuration files into validated scenarios."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from bfthresholds.config import layers
from bfthresholds.config.fields import explain
from bfthresholds.config.layers import merged
from bfthresholds.config.policy import Policy
from bfthresholds.config.schema import KIND_SETTINGS, Scenario
from bfthresholds.config.simulation import Simulation
from bfthresholds.errors import InputError
from bfthresholds.text.typed import spelling, suggestion

# A name becomes a folder, a shell word, a table cell and text in a paper.
SCENARIO_NAME = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,59}"
RESERVED_NAMES = {"expected", "sensitivity", "sensitivity.pdf", "readme.md"}
MAX_SCENARIOS = 200
TOP_LEVEL = (*Scenario.model_fields, "scenarios", "run", "sensitivity", "policy")


class Configuration(BaseModel):
    scenarios: dict[str, Scenario]
    run: list[str]
    sensitivity: list[str]
    policy: Policy
    # Why a scenario cannot be built or compared. That stops only a run that needs it.
    faults: dict[str, str]

    @property
    def sensitivity_fault(self) -> str | None:
        return next(filter(None, map(self.faults.get, self.sensitivity)), None)


class Conflict(InputError):
    """Settings that are each valid, but not together."""


def _stacked(shipped: Path, files: Iterable[Path], arguments: Iterable[str]) -> dict[str, Any]:
    """A file's scenario replaces a shipped one of its name; all else merges."""
    given = merged({}, layers.from_file(shipped))
    originals = dict(given.get("scenarios") or {})
    for layer in map(layers.from_file, files):
        if isinstance(layer.get("scenarios"), dict):
            for name in layer["scenarios"]:
                # Still the shipped one, even if an earlier file was a copy of it.
                if name in originals and given["scenarios"][name] == originals[name]:
                    given["scenarios"][name] = {}
        given = merged(given, layer)
    for argument in arguments:
        given = merged(given, layers.from_argument(argument, Scenario.model_fields))
    return given


def load(shipped: Path, files: Iterable[Path] = (), arguments: Iterable[str] = ()) -> Configuration:
    """Later files override earlier ones, and the `--config` arguments them all."""
    given = _stacked(shipped, files, arguments)
    for key in given:
        if key not in TOP_LEVEL:
            hint = suggestion(str(key), TOP_LEVEL)
            raise InputError(f"unknown key {key!r}{hint}; allowed: {', '.join(TOP_LEVEL)}")
    named = given.pop("scenarios", None) or {"preprint": {}}
    run, compared = given.pop("run", None) or "preprint", given.pop("sensitivity", None) or "all"
    if not isinstance(named, dict) or len(named) > MAX_SCENARIOS:
        raise InputError(f"scenarios must map at most {MAX_SCENARIOS} names to their settings")

    policy, base = given.pop("policy", None) or {}, _validate(given, "")
    kind = base.test.kind
    named = {str(name): changes for name, changes in named.items()}
    run = _names("run", run, list(named))
    scenarios: dict[str, Scenario] = {}
    faults: dict[str, str] = {}
    for name, changes in named.items():
        _check_name(name, [*scenarios, *faults])
        if not isinstance(changes, dict | None):
            raise InputError(f"scenarios.{name} must hold settings, not {changes!r}")
        try:
            scenarios[name] = _validate(_inherit(given, kind, changes or {}), f"scenarios.{name}")
        except Conflict as conflict:
            # New defaults may not suit a shipped scenario that nobody asked for.
            if name in run:
                raise
            faults[name] = str(conflict)

    tables = [name for name, scenario in scenarios.items() if scenario.simulation.table]
    faults |= {
        name: f"sensitivity: {name} supplies a table, and has no population" for name in tables
    }
    inexact = {name: own.study().inexact for name, own in scenarios.items()}
    faults |= {
        name: f"sensitivity: {name} has no population values, because of its {setting}"
        for name, setting in inexact.items()
        if setting
    }
    everything = [name for name in named if name not in tables and not inexact.get(name)]
    compared = _names("sensitivity", compared, list(named), everything)
    return Configuration(
        scenarios=scenarios,
        run=run,
        sensitivity=compared,
        policy=_policy(policy, base.seed),
        faults=faults,
    )


def _policy(given: Any, seed: int) -> Policy:
    try:
        return Policy.model_validate({"seed": seed} | given if isinstance(given, dict) else given)
    except ValidationError as errors:
        raise InputError(explain(errors, Policy, "policy")) from None


def _inherit(base: dict[str, Any], kind: str, changes: dict[str, Any]) -> dict[str, Any]:
    """A scenario with another kind of test does not inherit what belonged to the old kind."""
    test = changes.get("test")
    if isinstance(test, dict) and spelling(test.get("kind", kind)) != spelling(kind):
        neutral = {name: Simulation.model_fields[name].default for name in KIND_SETTINGS}
        base = merged(base, {"simulation": neutral})
    return merged(base, changes)


def _validate(given: dict[str, Any], where: str) -> Scenario:
    try:
        return Scenario.model_validate(given)
    except ValidationError as errors:
        error = errors.errors()[0]
        fault = Conflict if error["type"] == "value_error" and not error["loc"] else InputError
        raise fault(explain(errors, Scenario, where)) from None


def _check_name(name: str, earlier: Iterable[str]) -> None:
    if not re.fullmatch(SCENARIO_NAME, name) or name.endswith("."):
        raise InputError(
            f"scenarios: the name {name!r} must be up to 60 letters (A to Z), digits, "
            "dots, hyphens or underscores, and start with a letter or digit"
        )
    # Some file systems do not tell upper from lower case.
    if name.lower() in RESERVED_NAMES | {"all"} | {other.lower() for other in earlier}:
        raise InputError(f"scenarios: the name {name!r} is taken")


def _names(key: str, value: Any, scenarios: list[str], everything: Iterable[str] = ()) -> list[str]:
    names = [str(name) for name in (value if isinstance(value, list) else [value])]
    if names == ["all"]:
        return list(everything or scenarios)
    for name in names:
        if name not in scenarios:
            hint = suggestion(name, scenarios)
            raise InputError(
                f"{key}: no scenario is called {name!r}{hint}; there are: {', '.join(scenarios)}"
            )
    return list(dict.fromkeys(names))
