"""CSV and its relatives."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from items import limits
from items.readers.records import CHAT_NAMES, TEXT_NAMES, Record, column_names, find_header, plain_name

Lines = Iterable[tuple[int, str]]
# Stands for the delimiter of a table with one column, whose commas are just text.
NO_DELIMITER = "\x1f"
_NAMES = {",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "CSV with bars", NO_DELIMITER: "CSV"}
_QUOTED_LINES = 50_000

csv.field_size_limit(limits.RECORD_CHARS)


def _rows(lines: Lines, delimiter: str, width: int = 0) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row with its first line, or None for a broken one. A stray quote costs one row, not the rest."""
    source, again = iter(lines), deque[tuple[int, str]]()
    used: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while len(used) < _QUOTED_LINES and (line := again.popleft() if again else next(source, None)):
            used.append(line)
            yield line[1]

    reader = csv.reader(feed(), delimiter=delimiter, strict=True)
    while True:
        used.clear()
        try:
            row: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            row = None
            reader = csv.reader(feed(), delimiter=delimiter, strict=True)
        number, first = used[0]
        if row and width and any(row[width:]) and f'{delimiter} "' in first:
            row = next(csv.reader([line for _, line in used], delimiter=delimiter, skipinitialspace=True))
        if row is None:
            again.extendleft(reversed(used[1:]))
            # A writer that never quotes leaves a request's own quotation marks as they are.
            literal = first.rstrip("\n").split(delimiter)
            if all(cell.count('"') % 2 == 0 for cell in literal) and len(literal) == (width or len(literal)):
                row = literal
        yield number, row


class Table:
    def __init__(self, lines: Callable[[], Lines], wanted: Sequence[str]) -> None:
        self._lines = lines
        head = list(islice(lines(), 2000))
        stated = re.fullmatch(r'"?sep=(.)"?\1*\s*', head[0][1], re.IGNORECASE) if head else None
        head = head[1:] if stated else head
        known = {*TEXT_NAMES, *CHAT_NAMES, *map(plain_name, wanted)} - {""}
        best: tuple[bool, bool, float, int] | None = None
        for delimiter in [stated[1]] if stated else [NO_DELIMITER, ",", ";", "\t", "|"]:
            found = [(n, row) for n, row in islice(_rows(head, delimiter), 60) if row and "".join(row).strip()]
            at = find_header([row for _, row in found], wanted)
            header = [] if at is None else found[at][1]
            below = [len(row) for _, row in found[at or 0 :]]
            width = len(header) or max(below, key=below.count, default=1)
            even = below.count(width) / max(1, len(below))
            named = not known.isdisjoint(map(plain_name, header))
            rank = (named, width > 1 and even > (0 if named else 0.5 if header else 0.9), even, width)
            if best is None or rank > best:
                best, self.delimiter, self.has_known_header = rank, delimiter, named
                self.columns = column_names(header, width)
                self._after = found[at][0] if at is not None else int(bool(stated))
                self._header, self.opens_with_header = header, at == 0
                self.is_regular = bool(header) and rank[1] and even == 1 and len(below) > 2
        self.format = _NAMES.get(self.delimiter, "CSV")
        # Where the header reads "id, text", the space after each delimiter is not part of the text.
        self._padded = len(self._header) > 1 and all(cell.startswith(" ") for cell in self._header[1:])

    def records(self) -> Iterator[Record]:
        width = len(self.columns)
        for line, row in _rows(self._lines(), self.delimiter, width):
            if line <= self._after or row == self._header:
                continue
            if row is None:
                yield Record(line, {}, "a quotation mark is not closed, or is followed by stray text")
            elif len(row) > width and "".join(row[width:]).strip():
                yield Record(
                    line, {}, f"it has {len(row)} cells and the header {width}; quote text that holds the delimiter"
                )
            elif "".join(row).strip():
                if self._padded:
                    row = [row[0], *map(_unpadded, row[1:])]
                yield Record(line, dict(zip(self.columns, row, strict=False)))


def _unpadded(cell: str) -> str:
    if cell.startswith(' "') and cell.endswith('"') and len(cell) > 2:
        return cell[2:-1].replace('""', '"')
    return cell.removeprefix(" ")
