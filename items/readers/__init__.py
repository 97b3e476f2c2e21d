"""Open a file of rows, whatever its format. Formats are told apart by content first and by name second."""

import gzip
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, cast

from items import limits
from items.readers import binary, delimited, json_files
from items.readers import encoding as encodings
from items.readers.encoding import Opener
from items.readers.records import Record, is_heading, plain_name
from projects.errors import Invalid, Refused

_DATA_ENDINGS = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".txt", ".parquet")


@contextmanager
def _damage_refused() -> Iterator[None]:
    """Parsers fail in many ways, and their messages may quote the file."""
    try:
        yield
    except (Refused, MemoryError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:
        raise Invalid(f"The file is damaged or cut short ({type(error).__name__}). Export it again.") from None


@dataclass
class Source:
    format: str
    encoding: str
    _read: Callable[[], Iterator[Record]]
    _columns: Sequence[str] = ()

    def records(self) -> Iterator[Record]:
        with _damage_refused():
            yield from self._read()

    @cached_property
    def head(self) -> list[Record]:
        return list(islice(self.records(), 100))

    @cached_property
    def columns(self) -> list[str]:
        return list(self._columns or dict.fromkeys(name for record in self.head for name in record.fields))

    def column(self, *names: str) -> str:
        """Return the file's own spelling of the first of these columns that it has, or ""."""
        own = {plain_name(column): column for column in reversed(self.columns)}
        return next((n if n in self.columns else own[plain_name(n)] for n in names if plain_name(n) in own), "")

    def required_column(self, name: str) -> str:
        if found := self.column(name):
            return found
        raise Invalid(f"The file has no column {name!r}. It has: {', '.join(self.shown_columns) or 'none'}.")

    @property
    def shown_columns(self) -> list[str]:
        return [column for column in self.columns if is_heading(column)][:60]


def open_source(path: Path, name: str = "", wanted: Sequence[str] = (), encoding: str = "", sheet: str = "") -> Source:
    """`name` is the file's name where `path` is a spool file. `wanted` columns help to find a table's header."""
    if path.is_dir() or not path.exists():
        raise Invalid(f"There is no file at {path}.")
    with _damage_refused():
        return _open(lambda: path.open("rb"), (name or path.name).lower(), wanted, encoding, sheet)


def _open(opener: Opener, name: str, wanted: Sequence[str], encoding: str, sheet: str, depth: int = 0) -> Source:
    with opener() as stream:
        magic = stream.read(8)
    if depth > 2:
        raise Invalid("The file is compressed too many times over. Unpack it.")
    if magic.startswith(b"\x1f\x8b"):
        return _open(partial(_unzipped, opener), name.removesuffix(".gz"), wanted, encoding, sheet, depth + 1)
    if magic.startswith(b"{\\rtf"):
        raise Invalid("This is a rich text file. Save it as plain text or CSV.")
    if magic.startswith(b"PAR1"):
        return Source("Parquet", "", partial(binary.read_parquet, opener))
    if magic.startswith(b"\xd0\xcf\x11\xe0"):
        raise Invalid("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    if magic.startswith(b"%PDF"):
        raise Invalid("This is a PDF. Export the requests as CSV or JSON Lines.")
    if magic.startswith(b"PK\x03\x04"):
        if (member := _archived_file(opener)) is None:
            return Source("xlsx", "", partial(binary.read_workbook, opener, sheet, wanted))
        return _open(partial(_unzipped, opener, member), member.lower(), wanted, encoding, sheet, depth + 1)
    return _open_text(opener, name, wanted, encodings.detect(opener, encoding))


def _unzipped(opener: Opener, member: str = "") -> IO[bytes]:
    raw = opener()
    stream = zipfile.ZipFile(raw).open(member) if member else cast(IO[bytes], gzip.GzipFile(fileobj=raw))  # noqa: SIM115
    close = stream.close

    def close_both() -> None:
        close()
        raw.close()

    stream.close = close_both  # type: ignore[method-assign]
    return stream


def _archived_file(opener: Opener) -> str | None:
    """Return the one data file in a zip, such as a ChatGPT export, or None for a workbook."""
    with opener() as stream, zipfile.ZipFile(stream) as archive:
        members = {info.filename: info.file_size for info in archive.infolist() if "__MACOSX" not in info.filename}
    if "xl/workbook.xml" in members:
        if sum(members.values()) > limits.FILE_BYTES:
            raise Invalid(f"The workbook is over the limit of {limits.FILE_BYTES // 2**30} GiB after decompression.")
        return None
    data = [member for member in members if member.lower().endswith(_DATA_ENDINGS)]
    data = [member for member in data if member.endswith("conversations.json")] or data
    if len(data) != 1:
        raise Invalid(
            f"The zip holds {len(data)} data files. Unpack it, and give one CSV, JSON or xlsx file at a time."
        )
    return data[0]


def _open_text(opener: Opener, name: str, wanted: Sequence[str], encoding: str) -> Source:
    with encodings.as_text(opener, encoding) as stream:
        head = stream.read(2**20).lstrip("\ufeff")
    if not head.strip():
        raise Invalid("The file is empty.")
    named_json, named_table = name.endswith((".json", ".jsonl", ".ndjson")), name.endswith((".csv", ".tsv", ".tab"))
    opening = "".join(head[:2000].split())
    if opening.startswith(('{"', "[{", '["', "[[", "[]")) or (named_json and "{" in head):
        # The name settles it only where the first row is too long to judge.
        by_name = (
            name.endswith((".jsonl", ".ndjson")) and head.lstrip()[0] != "[" and not head.lstrip().startswith("{\n")
        )
        long_row = opening[0] == "{" and "\n" not in head.strip() and '"data"' not in opening
        if json_files.is_lines(head) or by_name or (long_row and len(head) == 2**20):
            return Source("JSON Lines", encoding, partial(json_files.read_lines, opener, encoding))
        return Source("JSON", encoding, partial(json_files.read_document, opener, encoding))
    lines = partial(encodings.lines, opener, encoding)
    table = delimited.Table(lines, wanted)
    one_column = table.delimiter == delimited.NO_DELIMITER
    if named_table or (table.has_known_header and (not one_column or table.opens_with_header)) or table.is_regular:
        return Source(table.format, encoding, table.records, table.columns)
    if named_json:
        return Source("JSON Lines", encoding, partial(json_files.read_lines, opener, encoding))
    return Source(
        "plain text", encoding, lambda: (Record(n, {"text": line.rstrip("\n")}) for n, line in lines() if line.strip())
    )
