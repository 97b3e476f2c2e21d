"""Bytes to lines of text."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import IO, TextIO

from items import limits
from projects.errors import Invalid

Opener = Callable[[], IO[bytes]]
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODED = re.compile("[\udc80-\udcff]+")


def _keep_bytes(error: UnicodeError) -> tuple[str, int]:
    """Mark what can't be decoded, so that only its row is rejected."""
    return "\udcff", getattr(error, "end", 0)


codecs.register_error("twinset", _keep_bytes)


def blocks(stream: IO[bytes]) -> Iterator[bytes]:
    size = 0
    while block := stream.read(2**20):
        size += len(block)
        if size > limits.FILE_BYTES:
            raise Invalid(
                f"The file is over the limit of {limits.FILE_BYTES // 2**30} GiB after decompression. Split it."
            )
        yield block


def detect(opener: Opener, given: str = "") -> str:
    """Name the encoding. All of the file is read, since its first accent may be on its last line."""
    with opener() as stream:
        head = stream.read(4096)
    known = given or next((name for mark, name in _MARKS if head.startswith(mark)), "")
    if not known and head.count(0) > len(head) / 5 and min(head[::2].count(0), head[1::2].count(0)) < len(head) / 50:
        known = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    if not known and len(re.findall(rb"[\0-\x08\x0e-\x1a]", head)) > max(4, len(head) / 20):
        raise Invalid("This is not a text file, an xlsx workbook or Parquet. Save it as CSV or JSON Lines.")
    try:
        b"a".decode(known or "utf-8", "ignore")
    except (LookupError, ValueError):
        raise Invalid(f"Unknown encoding {given[:40]!r}. Try a name such as utf-8, cp1251 or shift_jis.") from None
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    good = bad = in_runs = 0
    with opener() as stream:
        for block in blocks(stream):
            if not known and not block.isascii():
                text = decoder.decode(block)
                runs = list(map(len, _UNDECODED.findall(text)))
                bad, in_runs = bad + sum(runs), in_runs + sum(run for run in runs if run > 2)
                good += len(text) - len(text.encode("ascii", "ignore")) - sum(runs)
    if known or good >= bad or (good and in_runs * 2 <= bad and good * 10 >= bad):
        return known or "utf-8"
    if in_runs > max(8, bad / 2):
        raise Invalid("The file is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or name its encoding.")
    return "cp1252"


def as_text(opener: Opener, encoding: str) -> TextIO:
    return io.TextIOWrapper(opener(), encoding, errors="twinset")


def lines(opener: Opener, encoding: str) -> Iterator[tuple[int, str]]:
    """Yield numbered lines, with any style of line break as "\\n"."""
    with as_text(opener, encoding) as stream:
        number = 0
        while line := stream.readline(limits.RECORD_CHARS + 1):
            number += 1
            if len(line) > limits.RECORD_CHARS:
                raise Invalid(f"Line {number} is over the limit of {limits.RECORD_CHARS:,} characters.")
            # Files joined with `cat` carry a byte-order mark each.
            yield number, line.removeprefix("\ufeff")
