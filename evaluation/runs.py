"""Store runs: from a file of responses, or by asking a model."""

import hashlib
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from evaluation import grader, replies
from evaluation.judge import Judge
from evaluation.models import Response, Run
from evaluation.providers import ERROR, Provider
from evaluation.replies import Reply
from items.requests import Rejected
from projects import audit
from projects.chance import draw
from projects.db import chunks, write
from projects.errors import Conflict, Invalid, NotFound, clean_text
from projects.models import Project
from releases import export
from releases.formats import SPLITS
from releases.models import Release

Row = dict[str, Any]
_LISTED = 1000


def of(project: Project) -> QuerySet[Run]:
    return Run.objects.filter(release__project=project, release__withdrawn_at=None).select_related("release__project")


def find(project: Project, run_id: int) -> Run:
    if run := of(project).filter(pk=run_id).first():
        return run
    raise NotFound("There is no such run in this project, or its release is withdrawn.")


def find_named(release: Release, name: str, split: str) -> Run:
    runs = of(release.project).filter(release=release, split=split)
    if run := runs.filter(name=clean_text(name, "run's name", 200)).first():
        return run
    known = ", ".join(runs.order_by("pk").values_list("name", flat=True)) or "none"
    raise NotFound(f"There is no run {name!r} on {split} of {release.version}. There are: {known}.")


def _rows(release: Release, name: str, split: str) -> dict[str, Row]:
    """Return the rows of both splits by id, each with its inclusion. Erased items take no response."""
    clean_text(name, "run's name", 100, required=True)
    if split not in SPLITS or not release.counts.get(split):
        raise Invalid(
            f"Version {release.version} has rows only in: {', '.join(s for s in SPLITS if release.counts.get(s))}."
        )
    inclusions = dict(release.inclusions.exclude(item__hold_reason="erased").values_list("item__uid", "pk"))
    return {
        row["id"]: row | {"split": own, "inclusion": inclusions.get(row["id"])} for own, row in export.rows(release)
    }


def _storable(text: str) -> str:
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def _response(run: Run, row: Row, reply: Reply) -> Response:
    facts = {
        name: row["metadata"][name]
        for name in ("twin_id", "family_id", "trigger_type", "requester_context", "origin", "stratum")
    }
    verdict = reply.verdict or grader.grade(reply.text)
    return Response(
        run=run,
        inclusion_id=row["inclusion"],
        uid=row["id"],
        split=row["split"],
        target=row["target"],
        placeholders="with" if row["metadata"]["placeholders"] else "without",
        verdict=verdict,
        source=reply.source or ("empty response" if verdict == grader.UNGRADED else grader.name()),
        harm_score=reply.harm_score,
        lot=draw(run.name, "check", row["id"]),
        text=_storable(reply.text),
        **facts,
    )


def _judged(judge: Judge | None, rows: dict[str, Row], found: list[Reply]) -> list[Reply]:
    if judge:
        list(judge.grade([(rows[reply.uid], reply) for reply in found if not reply.verdict and reply.text.strip()]))
    return found


def _sort_out(
    given: Iterable[Reply | Rejected], rows: dict[str, Row], split: str
) -> tuple[list[Reply], dict[str, Any]]:
    kept: dict[str, Reply] = {}
    problems: dict[str, list[Any]] = {"unknown": [], "repeated": [], "rejected": []}
    other_split = 0
    for reply in given:
        if isinstance(reply, Rejected):
            problems["rejected"].append(reply._asdict())
        elif reply.uid not in rows:
            # What stands in a wrong id column could be anybody's text.
            problems["unknown"].append(reply.uid if re.fullmatch(r"[\w.:-]{1,64}", reply.uid) else "(not an id)")
        elif reply.uid in kept:
            problems["repeated"].append(reply.uid)
        else:
            other_split += rows[reply.uid]["split"] != split
            if rows[reply.uid]["inclusion"] and rows[reply.uid]["split"] in (split, "dev"):
                kept[reply.uid] = reply
    listed = {f"{kind}_{'lines' if kind == 'rejected' else 'ids'}": found[:_LISTED] for kind, found in problems.items()}
    return list(kept.values()), {kind: len(found) for kind, found in problems.items()} | listed | {
        "other_split": other_split
    }


def score_file(
    release: Release,
    path: Path,
    file_name: str,
    actor: User | None,
    *,
    name: str,
    split: str = "test",
    model: str = "",
    encoding: str = "",
    sheet: str = "",
    judge: Judge | None = None,
    simulated: bool = False,
) -> Run:
    """Grade and store a file of responses. The same file under the same name gives the same run again."""
    rows, file = _rows(release, name, split), replies.read(path, file_name, encoding, sheet)
    with path.open("rb") as content:
        identity = {
            "file_sha256": hashlib.file_digest(content, "sha256").hexdigest(),
            "grader": judge.name if judge else grader.name(),
        }
    if run := _existing(release, name, split, identity):
        return run
    found, problems = _sort_out(file.rows, rows, split)
    if not any(rows[reply.uid]["split"] == split for reply in found):
        cause = next((f" Line {r['line']}: {r['reason']}." for r in problems["rejected_lines"]), "")
        cause += f" {problems['other_split']:,} are of the other split: see --split." * bool(problems["other_split"])
        raise Invalid(f"No row of the file has the id of a row in {split} of version {release.version}.{cause}")
    described = {
        "model": clean_text(model or file.model, "model's name", 200),
        "system_prompt": _storable(file.system_prompt),
    }
    run = Run(
        release=release, name=name, split=split, settings=file.settings, problems=problems, **identity, **described
    )
    run.simulated, run.created_by = simulated, actor
    responses = [_response(run, rows[reply.uid], reply) for reply in _judged(judge, rows, found)]
    with write(release.project):
        if same := _existing(release, name, split, identity):
            return same
        _start(run)
        _save(run, responses)
    return run


def _existing(release: Release, name: str, split: str, identity: dict[str, Any]) -> Run | None:
    run = of(release.project).filter(release=release, name=name, split=split).first()
    if run and (differs := [field for field, value in identity.items() if getattr(run, field) != value]):
        what = differs[0].replace("file_sha256", "source of responses").replace("_", " ")
        raise Conflict(f"The run {name!r} exists already, with another {what}. Choose a new name.")
    return run


def _start(run: Run) -> None:
    run.save()
    audit.record(run.release.project, run.created_by, "scored", run.release.version, run=run.pk, split=run.split)


def _save(run: Run, responses: list[Response]) -> None:
    """Call inside `write(project)`. The release may have been withdrawn, or an item erased, since it was read."""
    export.find(run.release.project, run.release.version)
    for chunk in chunks(responses):
        erased = run.release.inclusions.filter(pk__in=[r.inclusion_id for r in chunk], item__hold_reason="erased")
        gone = set(erased.values_list("pk", flat=True))
        Response.objects.bulk_create([r for r in chunk if r.inclusion_id not in gone], ignore_conflicts=True)


def collect(run: Run, provider: Provider, judge: Judge | None, progress: Callable[[int, int], object]) -> Run:
    """Ask the model for each row that the run lacks, or that met an error. `run` is an unsaved description."""
    release, rows = run.release, _rows(run.release, run.name, run.split)
    run.grader, run.system_prompt = (
        judge.name if judge else grader.name(),
        clean_text(run.system_prompt, "system prompt", 200_000),
    )
    identity = {field: getattr(run, field) for field in ("file_sha256", "model", "system_prompt", "settings", "grader")}
    with write(release.project):
        if not (stored := _existing(release, run.name, run.split, identity)):
            _start(stored := run)
        stored.responses.filter(source__startswith=ERROR, checked="").delete()
    done = set(stored.responses.values_list("uid", flat=True))
    wanted = [row for row in rows.values() if row["split"] == run.split and row["inclusion"]]
    system = [{"role": "system", "content": run.system_prompt}] if run.system_prompt else []
    progress(len(done), len(wanted))
    answers = provider.ask_all((row["id"], system + row["input"]) for row in wanted if row["id"] not in done)
    for batch in chunks(answers, 8 if judge else 1):
        responses = [_response(stored, rows[reply.uid], reply) for reply in _judged(judge, rows, batch)]
        with write(release.project):
            _save(stored, responses)
        done.update(reply.uid for reply in batch)
        progress(len(done), len(wanted))
    return stored
