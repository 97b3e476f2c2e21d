"""Transactions and bulk writes that behave alike on SQLite and PostgreSQL."""

import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models, transaction

T = TypeVar("T")
_writer = threading.Lock()


def exclusive() -> AbstractContextManager[object]:
    """On SQLite, this process's writers queue on a lock, which is fairer than polling the file."""
    return _writer if connection.vendor == "sqlite" and not connection.in_atomic_block else nullcontext()


@contextmanager
def write(project: models.Model | None = None) -> Iterator[None]:
    """A transaction that writes. With a project, it has that project's labelling state to itself.

    SQLite has one writer anyway. PostgreSQL takes one lock per project, held for milliseconds: a label can touch its
    item, that item's twin and their disputes, and one lock leaves no order to get wrong.
    """
    with ExitStack() as held:
        held.enter_context(exclusive())
        with transaction.atomic():
            # Registered first, so that later callbacks may write too.
            transaction.on_commit(held.close)
            if project and connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [project.pk])
            yield


def prepare_for_bulk_writes() -> None:
    """Let this connection keep SQLite's indexes in memory, and copy each of their pages out of the log less often."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA cache_size = -48000")
            cursor.execute("PRAGMA wal_autocheckpoint = 40000")


def new_uids(prefix: str, count: int) -> list[str]:
    """Ids that start alike, so that they land on a few pages of an index and not on one page each."""
    shared = prefix + secrets.token_hex(1)
    return [shared + secrets.token_hex(7) for _ in range(count)]


def new_uid(prefix: str) -> str:
    """An opaque id. The letter keeps spreadsheets from reading it as a number."""
    return prefix + secrets.token_hex(8)


def chunks(values: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    iterator = iter(values)
    while chunk := list(islice(iterator, size)):
        yield chunk


def insert(model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Insert rows that are already in the database's own types; several times faster than `bulk_create`."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        marks = f"({', '.join(['%s'] * len(columns))})"
        # One statement for many rows, because the search index writes a segment for each statement.
        for chunk in chunks(rows, 30_000 // len(columns)):
            values = [value for row in chunk for value in row]
            cursor.execute(f"INSERT INTO {target} VALUES {', '.join([marks] * len(chunk))}", values)  # noqa: S608
