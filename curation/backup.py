"""Back up an installation as one zip that either database can restore. The spool is never in it."""

import base64
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from projects.db import chunks, insert
from projects.errors import Conflict, Invalid

FORMAT_VERSION = 1
# Sessions, lockouts and Django's own bookkeeping are made afresh.
_APPS = ("projects", "jobs", "items", "annotate", "adjudication", "releases", "evaluation", "knox", "auth")


def _models(registry: Any) -> list[Any]:
    found = [model for model in registry.get_models() if model._meta.app_label in _APPS]
    return [model for model in found if model._meta.app_label != "auth" or model._meta.model_name == "user"]


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of the database, which keeps no writer waiting."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _plain(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _rows(model: Any, columns: list[str]) -> Iterator[tuple[Any, ...]]:
    """In pages by key: a server-side cursor would copy the whole table first."""
    rows, key = model.objects.order_by("pk").values_list(*columns), columns.index(model._meta.pk.attname)
    size = 20 if model._meta.model_name == "filechunk" else 2000
    found = list(rows[:size])
    while found:
        yield from found
        found = list(rows.filter(pk__gt=found[-1][key])[:size])


def back_up(target: Path) -> dict[str, int]:
    if target.exists():
        raise Conflict(f"{target} exists, and a backup never overwrites a file.")
    partial, tables = target.with_name(f".{target.name}.partial"), {}
    try:
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, _snapshot():
                for model in _models(apps):
                    columns, count = [field.attname for field in model._meta.concrete_fields], 0
                    with archive.open(f"{model._meta.label_lower}.jsonl", "w", force_zip64=True) as member:
                        for chunk in chunks(_rows(model, columns), 20):
                            member.write("".join(json.dumps(row, default=_plain) + "\n" for row in chunk).encode())
                            count += len(chunk)
                    tables[model._meta.label_lower] = {"columns": columns, "rows": count}
                migrations = [node for node in MigrationLoader(None).graph.leaf_nodes() if node[0] in _APPS]
                contents = {
                    "format_version": FORMAT_VERSION,
                    "secret": settings.SECRET_KEY,
                    "migrations": migrations,
                    "tables": tables,
                }
                archive.writestr("backup.json", json.dumps(contents))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return {name: table["rows"] for name, table in tables.items()}  # type: ignore[misc]


def restore(source: Path) -> dict[str, int]:
    """Load a backup into an empty installation, at the schema that it was made with, then migrate forwards."""
    if any(model.objects.exists() for model in _models(apps) if model._meta.label_lower != "projects.link"):
        raise Conflict("This installation is not empty. Restore into a new TWINSET_HOME or a new database.")
    try:
        with zipfile.ZipFile(source) as archive:
            contents = json.loads(archive.read("backup.json"))
            loader, nodes = MigrationLoader(None), [tuple(node) for node in contents["migrations"]]
            if contents["format_version"] > FORMAT_VERSION or not set(nodes) <= set(loader.graph.nodes):
                raise Invalid("This backup was made by a later release of Twinset. Upgrade Twinset to restore it.")
            if os.environ.get("TWINSET_SECRET_KEY", "") not in ("", contents["secret"]):
                raise Conflict(
                    "TWINSET_SECRET_KEY is not the backup's secret. Unset it, or set the one that was in use."
                )
            for node in set(nodes) - set(loader.graph.leaf_nodes()):
                call_command("migrate", *node, verbosity=0, skip_checks=True)
            try:
                _load(archive, contents, _models(loader.project_state(nodes).apps))
            finally:
                call_command("migrate", verbosity=0, skip_checks=True)
    except (zipfile.BadZipFile, KeyError, ValueError, EOFError) as error:
        raise Invalid(
            f"{source} is not a whole Twinset backup ({type(error).__name__}). Nothing was restored."
        ) from error
    return {name: table["rows"] for name, table in contents["tables"].items()}


def _load(archive: zipfile.ZipFile, contents: dict[str, Any], models: list[Any]) -> None:
    with transaction.atomic():
        for model in models:
            if model._meta.label_lower == "projects.link":
                model.objects.all().delete()
            fields = [
                model._meta.get_field(column) for column in contents["tables"][model._meta.label_lower]["columns"]
            ]
            with archive.open(f"{model._meta.label_lower}.jsonl") as member:
                for lines in chunks(member, 20 if model._meta.model_name == "filechunk" else 2000):
                    rows = [
                        [_stored(field, value) for field, value in zip(fields, json.loads(line), strict=True)]
                        for line in lines
                    ]
                    insert(model, [field.column for field in fields], rows)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        connection.check_constraints()
        if not os.environ.get("TWINSET_SECRET_KEY"):
            (settings.TWINSET_HOME / "secret").write_text(contents["secret"])


def _stored(field: Any, value: Any) -> Any:
    kind = field.get_internal_type()
    if value is None or kind == "BinaryField":
        return value and base64.b64decode(value)
    if kind == "JSONField":
        return json.dumps(value)
    return field.get_db_prep_save(field.to_python(value), connection) if kind.startswith(("Date", "UUID")) else value
