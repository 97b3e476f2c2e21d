"""What the scrub would do to a file's first rows. Nothing is stored."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from deid.errors import ScrubError
from deid.method import Method
from deid.result import Scrubbed
from items.requests import Rejected, Request
from items.scrubbing import scrub_requests
from projects.db import chunks


def _spans(part: Scrubbed) -> list[dict[str, Any]]:
    return [{"start": span.start, "end": span.end, "kind": span.kind, "why": span.rule} for span in part.spans]


def scrubbed(method: Method, rows: Iterable[Request | Rejected]) -> Iterator[tuple[Request, dict[str, Any]] | Rejected]:
    """Yield each request with its scrubbed form. Spans are offsets into the original text."""
    for chunk in chunks(rows, 500):
        results = iter(scrub_requests(method, [row for row in chunk if isinstance(row, Request)]))
        for row in chunk:
            if isinstance(row, Rejected):
                yield row
            elif isinstance(clean := next(results), ScrubError):
                yield Rejected(row.line, str(clean))
            else:
                shown: dict[str, Any] = {"id": row.source_id or str(row.line), "text": clean.text}
                shown["spans"] = _spans(clean.parts[len(row.context)])
                if row.context:
                    shown["context"] = [
                        turn | {"spans": _spans(part)} for turn, part in zip(clean.context, clean.parts, strict=False)
                    ]
                yield row, shown


def first_rows(method: Method, rows: Iterable[Request | Rejected], count: int = 8) -> list[dict[str, Any]]:
    """For the curator who uploaded the file: each row scrubbed, with the values that would go."""
    found = []
    for result in scrubbed(method, islice(rows, count)):
        if isinstance(result, Rejected):
            found.append({"line": result.line, "problem": result.reason})
            continue
        request, shown = result
        turns = zip(request.turns, [*shown.get("context", []), shown], strict=True)
        removed = {raw[span["start"] : span["end"]]: span for raw, turn in turns for span in turn["spans"]}
        found.append(
            shown | {"line": request.line, "removed": [span | {"value": value} for value, span in removed.items()]}
        )
    return found
