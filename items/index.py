"""The full-text index over requests: FTS5 on SQLite, and GIN on PostgreSQL."""

from typing import Any

from django.db import connection

from projects import rows

# PostgreSQL's own parser keeps "os.path" whole; this cuts words as FTS5 does.
VECTOR = "to_tsvector('simple', regexp_replace(text, '[[:punct:]]+', ' ', 'g'))"
_OLD = (
    "INSERT INTO items_search(items_search, rowid, text, project_id) "
    "VALUES ('delete', OLD.id, OLD.text, OLD.project_id);"
)
_NEW = "INSERT INTO items_search(rowid, text, project_id) VALUES (NEW.id, NEW.text, NEW.project_id);"


def install(**_: Any) -> None:
    """Runs after every migrate, because rebuilding a table drops its triggers."""
    if "items_item" not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                f"CREATE INDEX IF NOT EXISTS items_search ON items_item USING gin ({VECTOR}) WITH "
                "(gin_pending_list_limit = 256)"
            )
            return
        cursor.execute(
            "CREATE VIRTUAL TABLE IF NOT EXISTS items_search USING fts5"
            "(text, project_id, content='items_item', content_rowid='id', columnsize=0, "
            "tokenize='unicode61 remove_diacritics 2')"
        )
        for name, event, action in (
            ("add", "INSERT", _NEW),
            ("drop", "DELETE", _OLD),
            ("edit", "UPDATE OF text", _OLD + _NEW),
        ):
            cursor.execute(
                f"CREATE TRIGGER IF NOT EXISTS items_search_{name} AFTER {event} ON items_item BEGIN {action} END"
            )


def holding(project_id: int, terms: list[str], prefix: bool = False) -> tuple[str, list[Any]]:
    """Return SQL for the ids of a project's items that hold all of the terms, and its parameters."""
    if connection.vendor == "sqlite":
        words = " ".join(f'"{term}"' for term in terms) + "*" * prefix
        return "SELECT rowid AS id FROM items_search WHERE items_search MATCH %s", [
            f"text:({words}) AND project_id:{project_id}"
        ]
    words = " & ".join(f"'{term}'" for term in terms) + ":*" * prefix
    # Adding 0 keeps the planner from walking the project's items and parsing each one.
    condition = f"{VECTOR} @@ to_tsquery('simple', %s) AND project_id + 0 = %s"
    return f"SELECT id FROM items_item WHERE {condition}", [words, project_id]  # noqa: S608


def postings(project_id: int, groups: list[list[str]], limit: int) -> list[list[int]]:
    """For each group of terms, return up to `limit` of the items that hold them all."""
    queries = [holding(project_id, terms) for terms in groups]
    gathered = "group_concat(id)" if connection.vendor == "sqlite" else "string_agg(id::text, ',')"
    columns = ", ".join(f"(SELECT {gathered} FROM ({sql} LIMIT {limit}) AS found)" for sql, _ in queries)  # noqa: S608
    found = rows.values(f"SELECT {columns}", [param for _, params in queries for param in params])[0] if groups else ()
    return [list(map(int, ids.split(","))) if ids else [] for ids in found]
