"""Rows by plain SQL, for the few queries that run with every label.

The ORM takes about a millisecond to compile a query, several times what either database takes to answer one.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import connections, models

M = TypeVar("M", bound=models.Model)


@cache
def _reading(model: type[models.Model]) -> tuple[str, list[tuple[int, Any, Callable[..., Any]]]]:
    """Return a model's SELECT, and the converters that turn the database's values into Python's."""
    connection, fields = connections["default"], list[Any](model._meta.concrete_fields)
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (at, column, convert)
        for at, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    names = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {names} FROM {model._meta.db_table}", converters  # noqa: S608


def values(sql: str, params: Any = ()) -> list[tuple[Any, ...]]:
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def select(model: type[M], where: str, params: Any = ()) -> list[M]:
    connection, (sql, converters), found = connections["default"], _reading(model), []
    for row in map(list, values(f"{sql} WHERE {where}", params)):
        for at, column, convert in converters:
            row[at] = convert(row[at], column, connection)
        found.append(model.from_db("default", (), row))
    return found


def get(model: type[M], pk: int) -> M:
    if found := select(model, "id = %s", [pk]):
        return found[0]
    raise model.DoesNotExist  # type: ignore[attr-defined]


def _stored(row: models.Model, fields: list[Any]) -> list[Any]:
    connection = connections["default"]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def create(row: M) -> M:
    """Insert a row of a model that has no database defaults."""
    fields = [field for field in row._meta.concrete_fields if field is not row._meta.auto_field]
    names, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {row._meta.db_table} ({names}) VALUES ({marks}) RETURNING {row._meta.pk.column}"  # noqa: S608
    [(row.pk,)] = values(sql, _stored(row, fields))
    row._state.adding, row._state.db = False, "default"
    return row


def update(row: models.Model, *names: str) -> None:
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connections["default"].cursor() as cursor:
        sql = f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s"  # noqa: S608
        cursor.execute(sql, [*_stored(row, fields), row.pk])
