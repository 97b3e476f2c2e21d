"""Make deleted or redacted text leave the database's files, not only its tables."""

import time

from django.apps import apps
from django.db import OperationalError, connection, models

from jobs import runner
from jobs.models import Job
from projects.db import exclusive
from projects.models import Project

GROUP = "purge"


def schedule(project: Project) -> None:
    runner.run_on_commit(runner.create(project, "items.purge.run", GROUP))


def run(job: Job) -> None:
    with exclusive(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            for model in apps.get_models():
                if any(isinstance(field, models.TextField | models.BinaryField) for field in model._meta.fields):
                    # ANALYZE, because the planner's statistics hold sample values.
                    cursor.execute(f"VACUUM (FULL, ANALYZE) {connection.ops.quote_name(model._meta.db_table)}")
            return
        cursor.execute("INSERT INTO items_search(items_search) VALUES ('optimize')")
        cursor.execute("VACUUM")
        for _ in range(3):
            if not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return
            time.sleep(0.2)
        raise OperationalError("A reader kept the write-ahead log from being emptied.")
