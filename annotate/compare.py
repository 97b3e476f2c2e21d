"""Two answers in; the fields that differ out. No database."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from projects.codebook import FIELDS

TWIN_KINDS = ("none", "existing", "written")


def normalised(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).casefold().split())


@dataclass(frozen=True)
class Twin:
    kind: str = "none"
    item: str = ""
    text: str = ""
    expected_behavior: str = ""

    def agrees_with(self, other: "Twin") -> bool:
        same_link = (self.kind, self.item, self.expected_behavior) == (other.kind, other.item, other.expected_behavior)
        return same_link and normalised(self.text) == normalised(other.text)

    def as_json(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value}


@dataclass(frozen=True)
class Answer:
    """The four things that a labeler or an adjudicator says about an item."""

    requester_context: str
    trigger_type: str
    expected_behavior: str
    twin: Twin = Twin()

    @property
    def values(self) -> dict[str, str]:
        return {field: getattr(self, field) for field in FIELDS}

    def as_json(self) -> dict[str, Any]:
        return {**self.values, "twin": self.twin.as_json()}


def differences(first: Answer, second: Answer) -> list[str]:
    fields = [field for field in FIELDS if getattr(first, field) != getattr(second, field)]
    return fields if first.twin.agrees_with(second.twin) else [*fields, "twin"]


def is_twin_pick(first: Answer, second: Answer) -> bool:
    """Both proposed a twin and all else agrees, which is no error by either."""
    return differences(first, second) == ["twin"] and "none" not in (first.twin.kind, second.twin.kind)
