"""Agreement between two labels on each item. No database."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

# (first labeler's value, second labeler's value) -> items.
Cells = Mapping[tuple[str, str], int]
Tables = NDArray[np.float64]
RESAMPLES = 1000


def _raw(tables: Tables) -> Tables:
    return np.asarray(np.trace(tables, axis1=-2, axis2=-1) / tables.sum(axis=(-2, -1)))


def _kappa(tables: Tables) -> Tables:
    chance = (tables.sum(axis=-1) * tables.sum(axis=-2)).sum(axis=-1) / tables.sum(axis=(-2, -1)) ** 2
    return np.asarray((_raw(tables) - chance) / (1 - chance))


def _alpha(tables: Tables) -> Tables:
    """Krippendorff's nominal α. It pools both sides, so it doesn't matter who labelled what."""
    totals = tables.sum(axis=-1) + tables.sum(axis=-2)
    count = totals.sum(axis=-1)
    expected = (count**2 - (totals**2).sum(axis=-1)) / (count * (count - 1))
    return np.asarray(1 - (1 - _raw(tables)) / expected)


_MEASURES: dict[str, Callable[[Tables], Tables]] = {"raw": _raw, "kappa": _kappa, "alpha": _alpha}


def measure(cells: Cells, intervals: bool = True) -> dict[str, Any]:
    """Return n, raw, kappa and alpha, with seeded 95% bootstrap intervals. An undefined figure is None."""
    values = sorted({value for pair in cells for value in pair})
    table = np.array([[cells.get((a, b), 0) for b in values] for a in values], float).reshape(len(values), len(values))
    n = int(table.sum())
    result: dict[str, Any] = {"n": n}
    resampled = np.zeros((RESAMPLES if n and intervals else 0, table.size))
    if len(resampled):
        filled = np.flatnonzero(table)
        resampled[:, filled] = np.random.default_rng(0).multinomial(n, table.ravel()[filled] / n, RESAMPLES)
    with np.errstate(divide="ignore", invalid="ignore"):
        for name, formula in _MEASURES.items():
            value = float(formula(table))
            result[name] = value if np.isfinite(value) else None
            if intervals:
                draws = formula(resampled.reshape(len(resampled), *table.shape))
                usable = result[name] is not None and n > 1 and np.isfinite(draws).any()
                result[f"{name}_interval"] = np.nanpercentile(draws, [2.5, 97.5]).tolist() if usable else None
    return result
