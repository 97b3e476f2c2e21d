"""JSON Lines and JSON documents, both streamed."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

import ijson

from items import limits
from items.readers import encoding as encodings
from items.readers.encoding import Opener
from items.readers.records import Record
from projects.errors import Invalid

_WRAPPERS = ("data", "rows", "items", "records", "results", "requests", "prompts", "examples", "logs", "traces", "runs")
_TOO_DEEP = f"it is nested deeper than the limit of {limits.NESTING}"
_DECODER = json.JSONDecoder(strict=False)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.NESTING):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        if not (level := [child for items in inside for child in items if isinstance(child, dict | list)]):
            return False
    return True


def record(line: int, value: Any, shallow: bool = False) -> Record:
    if isinstance(value, str):
        return Record(line, {"text": value})
    if not isinstance(value, dict | list):
        return Record(line, {}, "it is not a JSON object")
    if not shallow and _too_deep(value):
        return Record(line, {}, _TOO_DEEP)
    return Record(line, value if isinstance(value, dict) else {"messages": value})


def _parse(number: int, line: str) -> Record:
    try:
        return record(number, _DECODER.decode(line), line.count("{") + line.count("[") < limits.NESTING)
    except RecursionError:
        return Record(number, {}, _TOO_DEEP)
    except ValueError as error:
        return Record(number, {}, f"it is not valid JSON (at character {getattr(error, 'colno', 1)})")


def read_lines(opener: Opener, encoding: str) -> Iterator[Record]:
    return (_parse(number, line) for number, line in encodings.lines(opener, encoding) if line.strip())


def is_lines(head: str) -> bool:
    """Tell JSON Lines, whatever its name and even with a broken first row, from one JSON document."""
    rows = [line for line in head.split("\n") if line.strip()][:50]
    whole = [line.startswith(("{", "[", '"')) and not _parse(0, line).problem for line in rows]
    if len(rows) == 1:
        return False
    opens_document = re.fullmatch(r"\s*(?:[\[{]|\[\s*\{.*|\{.*[\[{,])\s*", rows[0]) and not whole[0]
    return whole[0] or (any(whole) and (not opens_document or (all(whole[1:]) and len(rows) > 1)))


class _Utf8:
    """The parser reads UTF-8 only."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.pending = 0

    def read(self, size: int) -> bytes:
        self.pending += size
        if self.pending > limits.RECORD_CHARS:
            raise Invalid(f"A record is over the limit of {limits.RECORD_CHARS:,} characters.")
        return self._stream.read(size).encode(errors="surrogatepass")


def _rows_prefix(opener: Opener, encoding: str) -> str:
    """Find the list of rows: the document itself, or a list under a key such as "data"."""
    with encodings.as_text(opener, encoding) as stream:
        for prefix, event, _ in islice(ijson.parse(_Utf8(stream), multiple_values=True), 2000):
            if event == "start_array" and (not prefix or prefix.lower() in _WRAPPERS):
                return f"{prefix}.item".lstrip(".")
    return ""


def read_document(opener: Opener, encoding: str) -> Iterator[Record]:
    number = 0
    try:
        prefix = _rows_prefix(opener, encoding)
        with encodings.as_text(opener, encoding) as stream:
            source = _Utf8(stream)
            for number, value in enumerate(ijson.items(source, prefix, multiple_values=True), 1):
                source.pending = 0
                yield record(number, value)
    except (ijson.JSONError, UnicodeError, SystemError):
        # The parser's own message quotes the text.
        raise Invalid(f"The file is not valid JSON: it breaks in or before record {number + 1}.") from None
