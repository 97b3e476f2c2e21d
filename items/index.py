"""The full-text index over requests: FTS5 on SQLite, and GIN on PostgreSQL."""

from typing import Any

from django.db import connection

# PostgreSQL's own parser keeps "os.path" whole; this cuts words as FTS5 does.
VECTOR = "to_tsvector('simple', regexp_replace(text, '[[:punct:]]+', ' ', 'g'))"
_OLD = "INSERT INTO items_search(items_search, rowid, text) VALUES ('delete', OLD.id, OLD.text);"
_NEW = "INSERT INTO items_search(rowid, text) VALUES (NEW.id, NEW.text);"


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
            "(text, content='items_item', content_rowid='id', columnsize=0, tokenize='unicode61 remove_diacritics 2')"
        )
        for name, event, action in (
            ("add", "INSERT", _NEW),
            ("drop", "DELETE", _OLD),
            ("edit", "UPDATE OF text", _OLD + _NEW),
        ):
            cursor.execute(
                f"CREATE TRIGGER IF NOT EXISTS items_search_{name} AFTER {event} ON items_item BEGIN {action} END"
            )
