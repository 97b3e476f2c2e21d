"""Freeze a release: atomic, and consistent while people keep labelling."""

import json
import re
import secrets
from contextlib import nullcontext
from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max

from annotate import access, holds, seats
from annotate.models import Flag
from items.models import Item, Stage
from jobs import runner, spool
from jobs.models import Job
from projects import audit
from projects.access import Member
from projects.db import chunks, insert, write
from projects.errors import Conflict, Invalid, NotFound
from projects.models import Project
from releases import selection as selecting
from releases.bundle import Bundle, File
from releases.models import FileChunk, Inclusion, Release
from releases.selection import Rule, Selection

_HANDLER = "releases.freeze.run"
_NOTHING = "There is nothing to freeze: no item is final and free of holds. Label and adjudicate some first."


def _check_version(project: Project, version: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,49}", version):
        raise Invalid("A version is up to 50 letters, digits and the marks . _ + -, such as 1.0.0.")
    if project.releases.filter(version=version).exists():
        raise Conflict(f"Version {version} exists already, and a release never changes. Choose a new version.")


def start(
    project: Project, version: str, rule: Rule, actor: User | None, dry_run: bool = False, spooled: str = ""
) -> Job:
    """Store the job for a freeze or, with `dry_run`, for its preview."""
    if version or not dry_run:
        _check_version(project, version)
    # Opening the files now refuses an unreadable one before anybody waits.
    rule.excluded_texts()
    args = {"version": version, "rule": asdict(rule), "actor": actor.pk if actor else None, "dry_run": dry_run}
    with write():
        # A second click, or a second command after a crash, joins the freeze that is under way.
        live = Job.objects.filter(project=project, handler=_HANDLER, state__in=Job.LIVE)
        same = next((job for job in live if job.args == json.loads(json.dumps(args))), None)
        return same or runner.create(project, _HANDLER, f"freeze {secrets.token_hex(8)}", spooled, **args)


def start_in_background(
    member: Member,
    version: str,
    test_share: float,
    seed: int,
    dry_run: bool,
    exclude_like: Any = None,
    text_field: str = "",
) -> Job:
    """`exclude_like` is an uploaded file."""
    spooled = spool.save(exclude_like.chunks()) if exclude_like else ""
    try:
        files = [[str(spool.path(spooled)), exclude_like.name]] if spooled else []
        job = start(member.project, version, Rule(test_share, seed, files, text_field), member.user, dry_run, spooled)
    except BaseException:
        spool.discard(spooled)
        raise
    runner.wake(job)
    return job


def find_job(member: Member, job_id: int) -> Job:
    """A preview is veiled for the person who asked, so it is theirs alone."""
    job = Job.objects.filter(project=member.project, handler=_HANDLER, pk=job_id).first()
    if not job or (job.args["dry_run"] and job.args["actor"] != member.user.pk):
        raise NotFound("There is no such freeze or preview.")
    return job


def run(job: Job) -> Any:
    project, rule, version = job.project, Rule(**job.args["rule"]), job.args["version"]
    actor = User.objects.filter(pk=job.args["actor"]).first()
    if job.args["dry_run"]:
        veiled = access.veiled(Member(actor, project, frozenset())) if actor else []
        return selecting.summary(selecting.select(project, rule, veiled)) | {"dry_run": True}
    if job.cursor:
        return job.result
    if not project.items.filter(hold="", stage=Stage.FINAL).exists():
        raise Invalid(_NOTHING)
    # Built with no lock, and thrown away if an item changed meanwhile. The last try holds the lock throughout.
    for locked in (False, False, True):
        with write(project) if locked else nullcontext():
            _check_version(project, version)
            latest = _latest(project)
            _lock_compared_labels(project)
            selection = selecting.select(project, rule)
            _flag_suspects(project, selection)
            if not selection.items:
                raise Invalid(f"{_NOTHING} Left out: {dict(selection.counts_left_out)}.")
            exports = Bundle(project, version, rule, selection).exports()
            result = {
                "version": version,
                **selecting.summary(selection),
                "manifest_sha256": exports["all"]["manifest.json"].sha256,
            }
            with write(project):
                if latest == _latest(project) and _is_unchanged(project, selection):
                    with runner.checkpoint(job, 1):
                        _store(project, version, selection, exports, actor)
                        Job.objects.filter(pk=job.pk).update(result=result)
                    return result
    raise Conflict("The project kept changing during the freeze. Try again.")


def _latest(project: Project) -> object:
    return project.releases.aggregate(Max("pk"))


def _lock_compared_labels(project: Project) -> None:
    """A release tells which items are final and how many are disputed, so those labels can't change after it."""
    with write(project):
        compared = access.unlocked(project).filter(item__stage__in=[Stage.FINAL, Stage.DISPUTED])
        seats.lock_labels(set(compared.values_list("item", flat=True)))


def _flag_suspects(project: Project, selection: Selection) -> None:
    for suspect in selection.listed.get("suspected_identifier", []):
        holds.flag(project, Item.objects.get(pk=suspect.pk), Flag.Kind.IDENTIFIER, None)


def _is_unchanged(project: Project, selection: Selection) -> bool:
    now = set(project.items.filter(hold="", stage=Stage.FINAL).values_list("pk", "final", "edition").iterator(5000))
    return all((item.pk, item.final, item.edition) in now for item in selection.items)


def _store(
    project: Project, version: str, selection: Selection, exports: dict[str, dict[str, File]], actor: User | None
) -> None:
    splits = selection.assignment.splits
    release = Release.objects.create(
        project=project,
        version=version,
        counts={split: sum(given == split for given in splits.values()) for split in ("test", "dev")},
        hashes={name: {path: file.sha256 for path, file in files.items()} for name, files in exports.items()},
        created_by=actor,
    )
    for file in {file.sha256: file for files in exports.values() for file in files.values()}.values():
        for position, content in enumerate(file.chunks):
            FileChunk.objects.create(release=release, sha256=file.sha256, position=position, content=content)
    insert(
        Inclusion,
        ("release_id", "item_id", "edition"),
        [(release.pk, item.pk, item.edition) for item in selection.items],
    )
    for split in ("test", "dev"):
        for chunk in chunks(item.pk for item in selection.items if not item.split and splits[item.pk] == split):
            Item.objects.filter(pk__in=chunk).update(split=split)
    _lock_compared_labels(project)
    audit.record(project, actor, "froze", version, **release.counts)
