"""Tables for pages, and rows going out as CSV or JSON Lines with users' text staying text."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False)


def json_line(row: Any) -> str:
    """One line of JSON that `splitlines()` won't cut."""
    line = _ENCODER.encode(row)
    return line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def _cell(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(value, str) and (
        value.lstrip().startswith(tuple("=+-@＝＋－＠")) or value.startswith(("\t", "\r"))
    )
    return f"'{value}" if risky else value


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    # The byte-order mark tells Excel that this is UTF-8.
    yield "\ufeff"
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, row))
        yield line.getvalue()


def download(name: str, content_type: str, content: Iterable[str] | Iterable[bytes]) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return StreamingHttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def csv_download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    return download(f"{name}.csv", "text/csv; charset=utf-8", csv_lines(header, rows))


def shade(count: int, most: int) -> int:
    """Return how dark, from 0 to 4, a heat map's cell is."""
    return math.ceil(4 * math.sqrt(count / most)) if count else 0
