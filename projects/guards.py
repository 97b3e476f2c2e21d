"""Triggers that make the database itself refuse to change what must not change.

A model opts in with a `guard` attribute. A migration that rebuilds a SQLite table drops its triggers silently, so they
are taken off before every migrate and put back after it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import connection


@dataclass(frozen=True)
class Guard:
    """No update or delete, except as stated. Conditions are SQL over OLD and NEW."""

    mutable: tuple[str, ...] = ()
    update_if: str = "FALSE"
    delete_if: str = "FALSE"


def _triggers() -> Iterator[tuple[str, str, str, str]]:
    """Yield each trigger's name, event, table and the condition under which it lets a row through."""
    tables = connection.introspection.table_names()
    for model in apps.get_models():
        table = model._meta.db_table
        if (guard := getattr(model, "guard", None)) and table in tables:
            with connection.cursor() as cursor:
                columns = [column.name for column in connection.introspection.get_table_description(cursor, table)]
            fixed = ", ".join(connection.ops.quote_name(name) for name in columns if name not in guard.mutable)
            yield f"{table}_no_update", f"UPDATE OF {fixed}", table, guard.update_if
            yield f"{table}_no_delete", "DELETE", table, guard.delete_if


def remove(**_: Any) -> None:
    with connection.cursor() as cursor:
        for name, _event, _table, _allowed in list(_triggers()):
            if connection.vendor == "sqlite":
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
            else:
                cursor.execute(f"DROP FUNCTION IF EXISTS {name} CASCADE")


def install(**_: Any) -> None:
    remove()
    with connection.cursor() as cursor:
        for name, event, table, allowed in list(_triggers()):
            message = f"'{table} is protected from change'"
            if connection.vendor == "sqlite":
                cursor.execute(
                    f"CREATE TRIGGER {name} BEFORE {event} ON {table} WHEN NOT ({allowed}) "
                    f"BEGIN SELECT RAISE(ABORT, {message}); END"
                )
            else:
                cursor.execute(
                    f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF NOT ({allowed}) THEN "
                    f"RAISE integrity_constraint_violation USING MESSAGE = {message}; END IF; "
                    "RETURN COALESCE(NEW, OLD); END $$"
                )
                cursor.execute(
                    f"CREATE TRIGGER {name} BEFORE {event} ON {table} FOR EACH ROW EXECUTE FUNCTION {name}()"
                )


def missing() -> list[str]:
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'" if sqlite else "SELECT tgname FROM pg_trigger"
        )
        present = {name for (name,) in cursor.fetchall()}
    return [name for name, *_ in _triggers() if name not in present]
