"""Gauss rules, and functions stored by their values at the Gauss nodes of adjoining panels."""

from collections.abc import Callable
from functools import cache
from typing import Self

import numpy as np

from bfthresholds.numerics.checks import Floats

ORDER = 6
MAX_HALVINGS = 10


@cache
def gauss_legendre(count: int) -> tuple[Floats, Floats]:
    """Nodes and weights on [0, 1]."""
    points, weights = np.polynomial.legendre.leggauss(count)
    return (points + 1) / 2, weights / 2


@cache
def gauss_hermite(count: int) -> tuple[Floats, Floats]:
    """Nodes and weights for the mean over a standard normal variable."""
    points, weights = np.polynomial.hermite_e.hermegauss(count)
    return points, weights / weights.sum()


def beta_rule(a: Floats, b: Floats, count: int) -> tuple[Floats, Floats]:
    """The Gauss rule of each Beta(a, b) distribution, by Golub and Welsch's eigenvalue method.

    `scipy.special.roots_jacobi` overflows at the degrees of freedom of a large study.
    """
    a, b, k = a[:, None], b[:, None], np.arange(1, count)
    total = 2 * k + a + b - 2
    matrix = np.zeros((len(a), count, count))
    matrix[:, 0, :1] = a / (a + b)
    matrix[:, k, k] = (1 + (a - b) * (a + b - 2) / (total * (total + 2))) / 2
    squares = k * (k + a - 1) * (k + b - 1) / (total**2 * (total + 1))
    squares[:, 1:] *= (k[1:] + a + b - 2) / (total[:, 1:] - 1)
    matrix[:, k, k - 1] = np.sqrt(squares)
    points, vectors = np.linalg.eigh(matrix)
    return points, vectors[:, 0] ** 2


def panel_nodes(edges: Floats, order: int = ORDER) -> tuple[Floats, Floats]:
    """Nodes and weights, a row a panel."""
    points, weights = gauss_legendre(order)
    widths = (edges[1:] - edges[:-1])[:, None]
    return edges[:-1, None] + widths * points, widths * weights


def subdivide(edges: Floats, parts: int) -> Floats:
    if parts == 1:
        return edges
    inner = edges[:-1, None] + np.diff(edges)[:, None] * np.arange(parts) / parts
    return np.unique(np.append(inner, edges[-1]))


@cache
def _values_to_highest_modes() -> Floats:
    legendre = np.polynomial.legendre.legvander(2 * gauss_legendre(ORDER)[0] - 1, ORDER - 1)
    return np.linalg.inv(legendre)[-2:].T * [0.2, 1]


@cache
def _values_to_coefficients() -> Floats:
    return np.linalg.inv(np.vander(gauss_legendre(ORDER)[0]))


class Piecewise:
    """The polynomial through `values` on each panel, and 0 outside the panels."""

    def __init__(self, edges: Floats, values: Floats) -> None:
        self.edges, self.values = edges, values
        self._coefficients = np.zeros((ORDER, edges.size + 1))
        self._coefficients[:, 1:-1] = _values_to_coefficients() @ values.T
        self._positions = np.arange(1.0, edges.size + 1)

    @classmethod
    def fit(cls, function: Callable[[Floats], Floats], edges: Floats, tolerance: float) -> Self:
        """Halve the panels whose highest Legendre modes, times their width, pass `tolerance`.

        Width is measured in arcsinh x, since a density thins out far from 0.
        """
        values = function(panel_nodes(edges)[0])
        for _ in range(MAX_HALVINGS):
            places, modes = np.arcsinh(edges), np.abs(values @ _values_to_highest_modes())
            rough = (modes[:, 0] + modes[:, 1]) * (places[1:] - places[:-1]) > tolerance
            if not np.count_nonzero(rough):
                break
            edges = np.sort(np.append(edges, (edges[:-1] + edges[1:])[rough] / 2))
            values, halved = np.repeat(values, 1 + rough, axis=0), np.repeat(rough, 1 + rough)
            values[halved] = function(panel_nodes(edges)[0][halved])
        return cls(edges, values)

    def masses(self) -> tuple[Floats, Floats]:
        """Flat nodes, and the function times their weights."""
        nodes, weights = panel_nodes(self.edges)
        return nodes.ravel(), (weights * self.values).ravel()

    def __call__(self, x: Floats) -> Floats:
        position = np.interp(x, self.edges, self._positions, left=0)
        panel = position.astype(np.intp)
        position -= panel
        result = self._coefficients[0].take(panel, mode="clip")  # quicker than the check
        for coefficients in self._coefficients[1:]:
            result *= position
            result += coefficients.take(panel, mode="clip")
        return result
