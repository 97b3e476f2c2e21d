"""Arguments that the commands which read a file share."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from items.readers.encoding import blocks
from jobs import spool


def add_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="CSV, TSV, xlsx, JSON, JSONL, Parquet or text; - for standard input"
    )
    parser.add_argument("--encoding", default="", help="where it is not UTF-8, UTF-16 or Windows-1252")
    parser.add_argument("--sheet", default="", help="which sheet of a workbook")


def add_reading(parser: ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--text-field", default="", metavar="F", help="the column that holds the request")
    parser.add_argument("--id-field", default="", metavar="F", help="the column of source ids (default: id)")
    parser.add_argument("--each-turn", action="store_true", help="take every user turn, not only the last")


@contextmanager
def readable(name: str) -> Iterator[Path]:
    """Readers go over a file more than once, so a pipe waits in the spool."""
    path = Path(os.path.expanduser(name))
    if name != "-" and (path.is_file() or path.is_dir() or not path.exists()):
        yield path
        return
    with sys.stdin.buffer if name == "-" else path.open("rb") as stream:
        spooled = spool.save(blocks(stream))
    try:
        yield spool.path(spooled)
    finally:
        spool.discard(spooled)
