"""Seeded draws that depend on nothing but their inputs, and the interval of a sampled share."""

import hashlib
import math
from dataclasses import dataclass

_Z = 1.959963984540054


def draw(*parts: object) -> float:
    """Return a number in [0, 1) that is the same on every machine and in every release."""
    digest = hashlib.blake2b("\x1f".join(map(str, parts)).encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


@dataclass(frozen=True)
class Share:
    """A count out of `n`, with its 95% Wilson interval. With no observations the figures are None."""

    count: float
    n: int
    rate: float | None
    low: float | None
    high: float | None


def share(count: float, n: int) -> Share:
    if not n:
        return Share(count, n, None, None, None)
    rate, spread = count / n, _Z**2 / n
    centre = (rate + spread / 2) / (1 + spread)
    half = _Z * math.sqrt(rate * (1 - rate) / n + spread / (4 * n)) / (1 + spread)
    return Share(count, n, rate, centre - half if count else 0.0, centre + half if count < n else 1.0)


def margin(n: int, rate: float = 0.5) -> float | None:
    """Return half the width of the interval that a rate would have at this size."""
    found = share(rate * n, n)
    return None if found.high is None or found.low is None else (found.high - found.low) / 2
