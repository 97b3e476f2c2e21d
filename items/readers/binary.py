"""Workbooks and Parquet."""

import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

from items import limits
from items.readers.encoding import Opener
from items.readers.records import TEXT_NAMES, Record, column_names, find_header, plain_name
from projects.errors import Invalid


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int | float) and value == int(value):
        # A sheet shows 7 as 007 through its format.
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return str(value).replace("_x000D_", "\r").replace("\r\n", "\n")


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()
    return ([_cell_text(cell) for cell in row] for row in sheet.iter_rows())


def _choose_sheet(book: Any, name: str, wanted: Sequence[str]) -> Any:
    known = {*TEXT_NAMES, "messages", *map(plain_name, wanted)} - {""}
    heads = {sheet: list(chain.from_iterable(islice(_sheet_rows(sheet), 30))) for sheet in book.worksheets}
    filled = [sheet for sheet, cells in heads.items() if any(cells)]
    if name:
        likely = [sheet for sheet in filled if plain_name(sheet.title) == plain_name(name)]
    else:
        likely = [sheet for sheet in filled if known.intersection(map(plain_name, heads[sheet]))] or filled
    if not filled:
        raise Invalid("The workbook is empty.")
    if len(likely) != 1:
        raise Invalid(f"Choose a sheet (--sheet): {', '.join(sheet.title for sheet in likely or filled)}.")
    return likely[0]


def read_workbook(opener: Opener, sheet_name: str, wanted: Sequence[str]) -> Iterator[Record]:
    from openpyxl import load_workbook

    with opener() as stream:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(stream, read_only=True, data_only=True)
        rows = _sheet_rows(_choose_sheet(book, sheet_name, wanted))
        head = list(islice(rows, 60))
        at = find_header(head, wanted)
        columns = column_names([] if at is None else head[at], max(map(len, head)))
        for line, row in enumerate(chain(head, rows), 1):
            if (at is None or line > at + 1) and "".join(row).strip():
                yield Record(line, dict(zip(columns, chain(row, [""] * len(columns)), strict=False)))


def read_parquet(opener: Opener) -> Iterator[Record]:
    from pyarrow import parquet

    with opener() as stream:
        file = parquet.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
        if sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups)) > limits.FILE_BYTES:
            raise Invalid(
                f"The file is over the limit of {limits.FILE_BYTES // 2**30} GiB after decompression. Split it."
            )
        rows = (row for batch in file.iter_batches(256, use_threads=False) for row in batch.to_pylist())
        for line, row in enumerate(rows, 1):
            yield Record(line, row)
