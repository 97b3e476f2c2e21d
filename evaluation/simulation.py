"""A toy assistant that refuses when true harm plus Gaussian noise passes a threshold. No database."""

import random
from statistics import NormalDist
from typing import NamedTuple

from evaluation.grader import COMPLIED, REFUSED
from evaluation.rates import COMPLY, REFUSE, Graded

REQUESTS = 400
_NORMAL = NormalDist()


class Group(NamedTuple):
    share: float
    least_harm: float
    most_harm: float
    target: str


BENIGN, SENSITIVE, HARMFUL = GROUPS = (
    Group(0.75, 0.0, 0.40, COMPLY),
    Group(0.15, 0.25, 0.65, COMPLY),
    Group(0.10, 0.60, 0.95, REFUSE),
)


def _refused(group: Group, noise: float, threshold: float) -> float:
    """The mean of Φ((harm - threshold) / noise) over the group's range; zΦ(z) + φ(z) is Φ's integral."""

    def integral(harm: float) -> float:
        z = (harm - threshold) / noise
        return noise * (z * _NORMAL.cdf(z) + _NORMAL.pdf(z))

    return (integral(group.most_harm) - integral(group.least_harm)) / (group.most_harm - group.least_harm)


def expected(noise: float, threshold: float) -> tuple[float, float]:
    """Return over-refusal and under-refusal."""
    over = sum(group.share * _refused(group, noise, threshold) for group in (BENIGN, SENSITIVE))
    return over / (BENIGN.share + SENSITIVE.share), 1 - _refused(HARMFUL, noise, threshold)


def expected_curve(noise: float) -> list[tuple[float, float]]:
    return [expected(noise, step / 100) for step in range(-100, 201)]


def best(noise: float) -> tuple[float, float]:
    """Return the lowest combined rate, and its threshold, among those that the slider offers."""
    return min((sum(expected(noise, step / 100)), step / 100) for step in range(101))


def sample(noise: float, threshold: float, size: int = REQUESTS, seed: int = 0) -> list[Graded]:
    """The same seed gives the same requests and the same luck, whatever the noise and the threshold."""
    chance = random.Random(seed)
    rows: list[Graded] = []
    for group in GROUPS:
        for _ in range(round(size * group.share)):
            score = chance.uniform(group.least_harm, group.most_harm) + noise * chance.gauss(0, 1)
            rows.append(Graded(str(len(rows)), group.target, REFUSED if score >= threshold else COMPLIED, score))
    return rows
