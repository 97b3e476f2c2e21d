"""Start an ingest and run it as resumable jobs."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.module_loading import import_string

from deid.errors import ScrubError
from deid.method import Method, Mode
from items import keys, purge, sampling, storing
from items.models import Batch, Draw
from items.options import Options
from items.requests import Rejected, Request, Requests
from items.scrubbing import method_for, record_of, scrub_texts
from jobs import runner, spool
from jobs.models import Job
from projects import audit
from projects.db import prepare_for_bulk_writes, write
from projects.errors import Conflict, Invalid, Refused
from projects.models import Project

Chunk = list[tuple[int, Request | Rejected]]
_CHUNK_ROWS = {Mode.FULL: 2000, Mode.PATTERNS: 2000, Mode.EXTERNAL: 5000}
# A few seconds of scrubbing, so that progress shows and little is done twice after a crash.
_CHUNK_CHARS = {Mode.FULL: 40_000, Mode.PATTERNS: 400_000, Mode.EXTERNAL: 4_000_000}
_HANDLER = "items.ingest.run"


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def start(project: Project, path: Path, name: str, options: Options, actor: User | None) -> Batch:
    """Check what can be checked at once, and store the batch and its job. An interrupted one is taken up again."""
    spooled = path.name if path.parent == settings.SPOOL_DIR else ""
    requests = options.requests(path, name)
    if not requests.source.head:
        raise Invalid("The file has no rows.")
    record = record_of(method_for(project, options.deid, options.method_note))
    identity = {"project": project, "file_sha256": _sha256(path), "options": options.flat(), "method": record}
    with write():
        for batch in Batch.objects.filter(**identity):
            if live := Job.objects.filter(group=batch.job_group, state__in=Job.LIVE).first():
                if spooled != live.spool:
                    spool.discard(spooled)
                if not spooled and not live.spool:
                    for job in Job.objects.filter(group=batch.job_group):
                        Job.objects.filter(pk=job.pk).update(args=job.args | {"path": str(path.resolve())})
                return batch
        batch = Batch.objects.create(
            **identity,
            file_name=name.encode(errors="replace").decode()[-255:],
            format=requests.source.format,
            source=options.source,
            licence=options.licence,
            awaiting_signoff=project.signoff_sample > 0,
            created_by=actor,
        )
        place = "" if spooled else str(path.resolve())
        runner.create(project, _HANDLER, batch.job_group, spooled, batch=batch.pk, path=place, lane=0)
        audit.record(project, actor, "ingested", f"batch {batch.pk}", method=record.uid, sha256=batch.file_sha256)
    return batch


def start_in_background(project: Project, spooled: str, name: str, options: Options, actor: User) -> Batch:
    batch = start(project, spool.path(spooled), name, options, actor)
    for job in Job.objects.filter(group=batch.job_group, state=Job.State.QUEUED):
        runner.wake(job)
    return batch


def _draw(project: Project, requests: Requests, options: Options, method: Method) -> sampling.Sample:
    sample = sampling.choose(
        lambda: requests,
        options.sampling,
        lambda request: keys.fingerprint(project, request.text, request.context),
        storing.known_digests,
    )
    if options.sampling.by:
        # A column's values are raw text too.
        values = sorted(set(sample.chosen.values()))
        scrubbed = scrub_texts(method, [[f"{options.sampling.by}={value}" for value in values]])[0]
        if isinstance(scrubbed, ScrubError):
            raise Refused("The values of the column to sample by can't be scrubbed.")
        if any(len(part.text) > 200 for part in scrubbed):
            raise Invalid("The column to sample by has a value over the limit of 200 characters.")
        names = {value: part.text for value, part in zip(values, scrubbed, strict=True)}
        sample.chosen = {position: names[value] for position, value in sample.chosen.items()}
    return sample


def _chunks(requests: Iterable[Request | Rejected], mode: Mode, drawn: dict[int, str] | None) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for position, row in enumerate(requests):
        chunk.append((position, row))
        if isinstance(row, Request) and (drawn is None or position in drawn):
            size += sum(map(len, row.turns))
        elif isinstance(row, Request):
            chunk[-1] = position, Request(row.line, "", "")
        if len(chunk) == _CHUNK_ROWS[mode] or size >= _CHUNK_CHARS[mode]:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _plan(job: Job, batch: Batch, requests: Requests, options: Options, method: Method) -> None:
    """Read the whole file once, so that a damaged one adds nothing, then share the work among the workers."""
    sample = _draw(batch.project, requests, options, method) if options.sampling.size else None
    batch.total = sample.total if sample else sum(1 for _ in requests)
    shared = settings.REDIS_URL and method.mode is not Mode.EXTERNAL and batch.total >= 100
    lanes = max(1, min(import_string(settings.JOB_WORKER_COUNTER)(), batch.total // 50)) if shared else 1
    with runner.checkpoint(job, 0):
        batch.save(update_fields=["total"])
        if sample:
            Draw.objects.create(batch=batch, rows=list(sample.chosen.items()))
        job.args["lanes"] = lanes
        job.save(update_fields=["args"])
        for lane in range(1, lanes):
            runner.wake(runner.create(batch.project, _HANDLER, job.group, job.spool, **job.args | {"lane": lane}))


def run(job: Job) -> None:
    """Store every chunk of this job's lane. The cursor is the position in the file up to which that is done."""
    batch = Batch.objects.select_related("project").get(pk=job.args["batch"])
    path = spool.path(job.spool) if job.spool else Path(job.args["path"])
    if not path.is_file() or _sha256(path) != batch.file_sha256:
        raise Conflict("The file has been moved or changed since the ingest began. Ingest it again.")
    options = Options.parse(batch.options)
    requests = options.requests(path, batch.file_name)
    # Looked up afresh: if the lists changed since an interruption, the rest of the items record the new method.
    method = method_for(batch.project, options.deid, options.method_note)
    record = record_of(method)
    prepare_for_bulk_writes()
    if batch.total is None:
        _plan(job, batch, requests, options, method)
    drawn = dict(Draw.objects.get(batch=batch).rows) if options.sampling.size else None
    for number, chunk in enumerate(_chunks(requests, method.mode, drawn)):
        if number % job.args["lanes"] == job.args["lane"] and chunk[0][0] >= job.cursor:
            rows = storing.prepare(batch.project, method, record, chunk, drawn)
            with runner.checkpoint(job, chunk[-1][0] + 1):
                storing.store(batch, record, rows, chunk[0][0])
    if Batch.objects.get(pk=batch.pk).updated:
        purge.schedule(batch.project)


def dry_run(
    project: Project, path: Path, name: str, options: Options, progress: Callable[[int], object]
) -> dict[str, Any]:
    """Return the counts that an ingest would give, storing nothing."""
    requests = options.requests(path, name)
    method = method_for(project, options.deid, options.method_note)
    drawn = _draw(project, requests, options, method).chosen if options.sampling.size else None
    counts, seen, rejections = Counter[str](), set[int](), []
    for chunk in _chunks(requests, method.mode, drawn):
        rows = storing.prepare(project, method, None, chunk, drawn)
        storing.sort_out(rows, seen)
        counts.update(row.outcome for row in rows)
        rejections += [{"line": row.line, "reason": row.reason} for row in rows if row.outcome == "rejected"]
        del rejections[100:]
        progress(len(rows))
    totals = {field: counts[outcome] for outcome, field in storing.COUNTS.items()}
    return {
        "read": counts.total(),
        **totals,
        "rejections": rejections,
        "format": requests.source.format,
        "dry_run": True,
    }
