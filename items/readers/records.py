"""What every reader yields."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

TEXT_NAMES = (
    "text", "prompt", "request", "message", "question", "query", "input", "content", "instruction", "body",
    "utterance", "usermessage", "userprompt", "userinput", "userquery", "userrequest", "requesttext", "prompttext",
    "messagetext", "inputtext",
)  # fmt: skip
CHAT_NAMES = ("messages", "conversations", "conversation", "genaiinputmessages", "inputs", "mapping")


class Record(NamedTuple):
    """A row, or the reason that it can't be read. `line` counts records where a format has no lines."""

    line: int
    fields: dict[str, Any]
    problem: str = ""


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """Headers match in any case or spacing."""
    return re.sub(r"[\W_]+", "", name.casefold())


def is_heading(cell: str) -> bool:
    """Say whether a cell reads as a column's name. Anything else may be somebody's request, and is never shown."""
    return len(cell) <= 60 and len(cell.split()) <= 5 and not re.search(r"[@?!\n]|\d{5}|\.$", cell.strip())


def find_header(rows: list[list[str]], wanted: Iterable[str]) -> int | None:
    """Return the index of the header among a table's first rows, passing over titles. None where it has none."""
    names = {*map(plain_name, wanted)} - {""}
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widths = [width for width in filled if width]
    usual = max(set(widths), key=lambda width: (widths.count(width), width), default=0)
    first = next((index for index, width in enumerate(filled) if width and width >= usual), None)
    for known in (names, {*TEXT_NAMES, *CHAT_NAMES}):
        for index, row in enumerate(rows):
            # A title may be one known word, and a request further down may be one too.
            titled = filled[index] == 1 and usual > 1 and first is not None and index < first
            late = first is not None and index > first and usual > 1 and not all(map(is_heading, row))
            if not titled and not late and known.intersection(map(plain_name, row)):
                return index
    return first if first is not None and all(map(is_heading, rows[first])) else None


def column_names(header: list[str], width: int) -> list[str]:
    names: list[str] = []
    for index in range(width):
        name = " ".join(header[index].split()) if index < len(header) else ""
        name = name or f"column {index + 1}"
        names.append(f"{name} ({index + 1})" if plain_name(name) in map(plain_name, names) else name)
    return names
