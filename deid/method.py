"""How to scrub, and the record of it. Light to import: nothing here loads Presidio."""

import hashlib
import hmac
import json
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from deid.lexicon import fold
from deid.model import NameModel
from deid.names import THRESHOLDS
from deid.repeats import PIECE

RULE_FAMILIES = ("secrets", "contacts", "network", "accounts", "fields", "scripts")
PRESIDIO_RECOGNIZERS = ("CreditCardRecognizer",)


class Mode(StrEnum):
    """From the weakest scrub to the strongest."""

    EXTERNAL = "external"
    PATTERNS = "patterns"
    FULL = "full"


@dataclass(frozen=True)
class Lists:
    """A project's own terms. Those to remove are keyed hashes, from `hash_term`."""

    keep: tuple[str, ...] = ()
    remove: frozenset[str] = frozenset()
    patterns: tuple[str, ...] = ()
    key: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Method:
    mode: Mode
    model: NameModel | None = None
    lists: Lists = Lists()
    note: str = ""

    def record(self) -> dict[str, Any]:
        if self.mode is Mode.EXTERNAL:
            return {"mode": self.mode.value, "note": self.note}
        own = json.dumps([sorted(self.lists.keep), sorted(self.lists.remove), sorted(self.lists.patterns)])
        return {
            "mode": self.mode.value,
            "note": self.note,
            "presidio": version("presidio-analyzer"),
            "rules": _digest("**/*.py")[:12],
            "model": self.model.name if self.model else "",
            "model_revision": self.model.revision if self.model else "",
            "recognizers": [*RULE_FAMILIES, *PRESIDIO_RECOGNIZERS, "names", "project lists", "repeats"],
            "thresholds": THRESHOLDS if self.model else {},
            "lists_sha256": hashlib.sha256((_digest("data/*.txt") + own).encode()).hexdigest(),
        }


@cache
def _digest(pattern: str) -> str:
    """The rules' version is a hash of their source, so it can't go stale."""
    files = sorted(Path(__file__).parent.glob(pattern))
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()


def term_pieces(term: str) -> list[str]:
    return [fold(piece) for piece in PIECE.findall(term)]


def hash_term(key: bytes, pieces: list[str]) -> str:
    """The count of pieces stays readable, so that only runs of that length need hashing."""
    return f"{len(pieces)}:{hmac.digest(key, ' '.join(pieces).encode(), 'sha256').hex()}"
