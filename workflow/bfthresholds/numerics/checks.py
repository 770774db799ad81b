"""The validation of numeric arguments, kept apart from the mathematics."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfthresholds.errors import InputError

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

MAX_N = 10_000_000
LARGEST = float(np.finfo(float).max)


def _floats(name: str, value: ArrayLike) -> Floats:
    """One number becomes a NumPy scalar, which is compared ten times as fast as an array."""
    try:
        return np.asarray(value, dtype=float)[()]
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be a number, not {value!r}") from None


def _everywhere(holds: Any) -> bool:
    return holds.all() if holds.ndim else holds


def _refusal(name: str, array: Floats, holds: NDArray[np.bool_], allowed: str) -> InputError:
    if not np.isfinite(array).all():
        holds, allowed = np.isfinite(array), "a finite number"
    return InputError(f"{name} must be {allowed}, not {np.extract(~holds, array)[0]:.10g}")


def numbers(name: str, value: ArrayLike) -> Floats:
    """Return `value` as finite floats."""
    return between(name, value, -LARGEST, LARGEST)


def between(name: str, value: ArrayLike, low: float, high: float) -> Floats:
    array = _floats(name, value)
    if not _everywhere(holds := (array >= low) & (array <= high)):
        raise _refusal(name, array, holds, f"between {low:g} and {high:g}")
    return array


def sample_sizes(name: str, value: ArrayLike, least: int = 2) -> Floats:
    array = _floats(name, value)
    if not _everywhere(holds := (array >= least) & (array <= MAX_N) & (array == np.floor(array))):
        raise _refusal(name, array, holds, f"a whole number from {least:,} to {MAX_N:,}")
    return array


def single(name: str, value: ArrayLike) -> float:
    array = numbers(name, value)
    if array.ndim:
        raise InputError(f"{name} must be one number, not an array")
    return float(array)


def whole(name: str, value: ArrayLike, least: int = 2) -> int:
    return int(sample_sizes(name, single(name, value), least))


def unwrapped(array: Floats) -> Any:
    """A float in place of an array with no dimensions, so that it can be compared and hashed."""
    return array if array.ndim else float(array)


def common_shape(**arrays: Any) -> tuple[int, ...]:
    """The shape that named arrays broadcast to."""
    try:
        return np.broadcast(*arrays.values()).shape
    except ValueError:
        shapes = ", ".join(f"{name} {np.shape(a)}" for name, a in arrays.items() if np.ndim(a))
        raise InputError(f"these shapes do not broadcast: {shapes}") from None


def flat(value: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """Broadcast and ravelled. For one value, `np.broadcast_to` takes eight times as long."""
    array = np.empty(shape)
    array[...] = value
    return array.ravel()
