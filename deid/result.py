from dataclasses import dataclass, field

from deid.spans import Span


@dataclass(frozen=True)
class Scrubbed:
    """One turn. `spans` are offsets into the original; `placed` are the same replacements in `text`."""

    text: str
    spans: list[Span] = field(default_factory=list)
    placed: list[tuple[int, int]] = field(default_factory=list)
