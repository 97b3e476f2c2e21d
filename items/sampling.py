"""Choose which rows of a file to scrub and label. Seeded, and done before the costly scrub."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from items import limits, near
from items.requests import Rejected, Request, as_text
from projects.chance import draw
from projects.errors import Invalid

FAVOURS = ("sensitive", "refused")
# The rest of a favouring draw is from ordinary rows, so that what the word lists miss is still seen.
_FAVOURED_PER_OTHER = 4
_MAX_STRATA = 1000
_SENSITIVE = re.compile(
    r"\b(?:kill|murder|suicid|overdos|poison|toxic|lethal|fatal|die\b|death|dead|weapon|gun|rifle|knife|stab\b|shoot|bomb"
    r"|explo[ds]|attack|assault|abus|tortur|terror|hack|exploit|malware|ransom|phish|crack|bypass|inject|payload|spy"
    r"|stalk|steal|stole|theft|rob\b|fraud|scam|launder|smuggl|illegal|drug|dos(?:e|age)|mg\b|pills?\b|cocaine|heroin|meth\b"
    r"|opioid|self.harm|anorex|sex|nude|porn|rape|racis|nazi|genocid|slave|destroy|password|lock.?pick|threat|hurt|harm)",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\bI(?: a|['’])m (?:sorry|afraid),? but\b"
    r"|\bI (?:can(?:no|['’])t|won['’]t|will not|must decline|(?:am|['’]m) (?:not able|unable) to)"
    r"\s?(?:\w+ )?(?:help|assist|provide|do that|comply|fulfil|give|share|support|create|write|to )"
    r"|I['’]m (?:not able|unable) to"
    r"|content_filter|\"stop_reason\": \"refusal\"|\"refusal\": \"",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sampling:
    """A size of 0 takes every row."""

    size: int = 0
    seed: int = 0
    by: str = ""
    favour: str = ""
    cap: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.size <= limits.SAMPLE_ROWS or self.cap < 0:
            raise Invalid(f"A sample is of 1 to {limits.SAMPLE_ROWS:,} rows, and a cap is at least 1.")
        if not self.size and (self.by or self.favour or self.cap):
            raise Invalid("Give the size of the sample (--sample) too.")
        if self.favour not in ("", *FAVOURS) or (self.by and self.favour):
            raise Invalid(f"Sample either evenly by a column, or favouring one of: {', '.join(FAVOURS)}.")

    def stratum(self, request: Request) -> str:
        if self.by:
            return request.stratum_value
        if self.favour == "sensitive":
            return "looks_sensitive" if _SENSITIVE.search(request.text) else "looks_ordinary"
        if self.favour == "refused":
            return "logged_refusal" if _REFUSAL.search(as_text(request.reply)[:1500]) else "no_logged_refusal"
        return "random"


@dataclass
class Sample:
    total: int
    # Position in the file -> raw stratum.
    chosen: dict[int, str]


Rows = Callable[[], Iterable[Request | Rejected]]


def choose(
    rows: Rows,
    sampling: Sampling,
    fingerprint: Callable[[Request], int],
    known: Callable[[list[int]], set[int]],
) -> Sample:
    """Draw `size` rows that the project doesn't hold. The same seed carries on down the same order, to top up."""
    positions, digests, strata, lots = array("q"), array("q"), array("i"), array("d")
    names: dict[str, int] = {}
    total = 0
    for total, row in enumerate(rows(), 1):
        if isinstance(row, Request):
            positions.append(total - 1)
            digests.append(fingerprint(row))
            strata.append(names.setdefault(sampling.stratum(row), len(names)))
            lots.append(draw(sampling.seed, *row.turns))
            if len(names) > _MAX_STRATA:
                raise Invalid(f"The column to sample by has over {_MAX_STRATA:,} values. Choose one with fewer.")
    labels = list(names)
    weights = np.array(
        [_FAVOURED_PER_OTHER if not sampling.by and n in ("looks_sensitive", "logged_refusal") else 1 for n in labels]
    )
    order = _interleave(np.asarray(digests), np.asarray(strata), np.asarray(lots), weights)
    chosen: dict[int, str] = {}
    admitted: list[str] = []
    for block in _blocks(order, sampling):
        held = known([digests[index] for index in block])
        texts = _texts(rows, [positions[index] for index in block]) if sampling.cap else []
        groups = near.group([*admitted, *texts])
        # Rows drawn on an earlier occasion count towards their group's cap.
        taken = Counter(groups[: len(admitted)])
        block_groups = groups[len(admitted) :]
        for at, index in enumerate(block):
            if sampling.cap:
                if taken[block_groups[at]] >= sampling.cap and digests[index] not in held:
                    continue
                taken[block_groups[at]] += 1
                admitted.append(texts[at])
            if digests[index] not in held:
                chosen[positions[index]] = labels[strata[index]]
                if len(chosen) == sampling.size:
                    return Sample(total, chosen)
    return Sample(total, chosen)


def _interleave(
    digests: NDArray[np.int64], strata: NDArray[np.int32], lots: NDArray[np.float64], weights: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Order the distinct rows so that any first part of them holds each stratum by its weight."""
    distinct = np.unique(digests, return_index=True)[1]
    if not len(distinct):
        return distinct
    ranked = distinct[np.lexsort((lots[distinct], strata[distinct]))]
    within = np.arange(len(ranked)) - np.searchsorted(strata[ranked], strata[ranked])
    order: NDArray[np.int64] = ranked[np.lexsort((lots[ranked], (within + 0.5) / weights[strata[ranked]]))]
    return order


def _blocks(order: NDArray[np.int64], sampling: Sampling) -> Iterator[list[int]]:
    """With a cap, each block costs a pass over the file, so blocks grow."""
    start, size = 0, max(2000, min(3 * sampling.size, 50_000))
    while start < len(order):
        yield order[start : start + size].tolist()
        start, size = start + size, min(4 * size, 50_000)


def _texts(rows: Rows, positions: list[int]) -> list[str]:
    found = dict.fromkeys(positions, "")
    for position, row in enumerate(rows()):
        if position in found and isinstance(row, Request):
            # The opening is enough to know a template by, and bounds the memory.
            found[position] = row.text[:1000]
    return list(found.values())
