"""A batch's account of its rows, and cancelling or removing it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.db.models import ProtectedError

from items import purge
from items.models import Batch, Item, Stage
from jobs import runner
from jobs.models import Job
from projects import audit
from projects.db import chunks, write
from projects.errors import Conflict, NotFound
from projects.models import Project

REPORT_HEADER = ("first line", "last line", "outcome", "reason")


def find(project: Project, batch_id: int) -> Batch:
    if batch := project.batches.filter(pk=batch_id).select_related("method", "project").first():
        return batch
    raise NotFound("There is no such batch in this project.")


def report(batch: Batch) -> Iterator[list[Any]]:
    for skipped in batch.skipped.order_by("position").iterator(20):
        yield from skipped.lines


def summary(batch: Batch) -> dict[str, Any]:
    state, error = runner.status(batch.job_group)
    batch.refresh_from_db()
    rejected = (line for line in report(batch) if line[2] == "rejected") if batch.rejected else iter(())
    plain = ("read", "added", "duplicates", "rejected", "not_sampled", "updated", "total", "format", "file_name")
    return {
        **{name: getattr(batch, name) for name in (*plain, "file_sha256", "source", "licence", "awaiting_signoff")},
        "batch": batch.pk,
        "state": state,
        "error": error,
        "method": {"id": batch.method.uid, **batch.method.record},
        "rejections": [{"line": line, "reason": reason} for line, _, _, reason in islice(rejected, 100)],
    }


def cancel(batch: Batch, actor: User | None) -> None:
    """Stop the ingest. Rows already added stay."""
    if runner.status(batch.job_group)[0] in Job.LIVE:
        runner.cancel(batch.job_group)
        audit.record(batch.project, actor, "cancelled an ingest", f"batch {batch.pk}")


def remove(batch: Batch, actor: User | None) -> None:
    started = Conflict("Work has started on some of this batch's items. Exclude them in the item browser.")
    if runner.status(batch.job_group)[0] in Job.LIVE:
        raise Conflict("This batch is still being ingested. Cancel it first.")
    with write(batch.project):
        ids = list(batch.items.values_list("pk", flat=True))
        if batch.items.exclude(stage=Stage.READY, round=1, edition=0).exists():
            raise started
        audit.record(batch.project, actor, "removed a batch", f"batch {batch.pk}", items=len(ids))
        try:
            for chunk in chunks(ids):
                Item.objects.filter(pk__in=chunk).only("pk").delete()
        except ProtectedError:
            raise started from None
        Job.objects.filter(group=batch.job_group).delete()
        batch.delete()
        purge.schedule(batch.project)
