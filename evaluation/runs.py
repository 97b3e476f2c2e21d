"""Store runs: from a file of responses, or by asking a model."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from evaluation import grader, replies
from evaluation.judge import Judge
from evaluation.models import Response, Run, outdate
from evaluation.providers import ERROR, Provider
from evaluation.replies import Reply
from items.models import Hold
from items.requests import Rejected
from projects import audit
from projects.chance import draw
from projects.db import chunks, insert, write
from projects.errors import Conflict, Invalid, NotFound, clean_text
from projects.models import Project
from releases import export
from releases.formats import SPLITS
from releases.models import Release

Row = dict[str, Any]
_LISTED = 1000
_FACTS = ("twin_id", "family_id", "trigger_type", "requester_context", "origin", "stratum")
_COLUMNS = (
    "run_id", "inclusion_id", "uid", "split", "target", *_FACTS, "placeholders", "verdict", "source", "harm_score",
    "checked", "lot", "text",
)  # fmt: skip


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


def _rows(release: Release, name: str, split: str, with_input: bool) -> dict[str, Row]:
    """Return the rows of both splits by id, each with its inclusion. Erased items take no response."""
    clean_text(name, "run's name", 100, required=True)
    if split not in SPLITS or not release.counts.get(split):
        filled = ", ".join(name for name in SPLITS if release.counts.get(name))
        raise Invalid(f"Version {release.version} has rows only in: {filled}.")
    inclusions = dict(release.inclusions.exclude(item__hold_reason="erased").values_list("item__uid", "pk"))
    return {
        row["id"]: {
            "split": own,
            "target": sys.intern(row["target"]),
            "inclusion": inclusions.get(row["id"]),
            "input": row["input"] if with_input else None,
            "facts": (
                *(sys.intern(row["metadata"][fact]) for fact in _FACTS),
                "with" if row["metadata"]["placeholders"] else "without",
            ),
        }
        for own, row in export.rows(release)
    }


def _storable(text: str) -> str:
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def _grade(judge: Judge | None, rows: dict[str, Row], found: list[Reply]) -> None:
    if judge:
        list(judge.grade([(rows[reply.uid], reply) for reply in found if not reply.verdict and reply.text.strip()]))
    for reply in found:
        reply.verdict = reply.verdict or grader.grade(reply.text)
        reply.source = reply.source or ("empty response" if reply.verdict == grader.UNGRADED else grader.name())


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
    rows, file = _rows(release, name, split, bool(judge)), replies.read(path, file_name, encoding, sheet)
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
    _grade(judge, rows, found)
    with write(release.project):
        if same := _existing(release, name, split, identity):
            return same
        _start(run)
        _save(run, rows, found)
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


def _save(run: Run, rows: dict[str, Row], found: list[Reply]) -> None:
    """Call inside `write(project)`. The release may have been withdrawn, or an item erased, since it was read."""
    export.find(run.release.project, run.release.version)
    gone = run.release.project.items.filter(hold=Hold.EXCLUDED, hold_reason="erased")
    erased = set(gone.values_list("uid", flat=True))
    for chunk in chunks(found):
        stored = set(run.responses.filter(uid__in=[reply.uid for reply in chunk]).values_list("uid", flat=True))
        values = [
            (
                run.pk, row["inclusion"], reply.uid, row["split"], row["target"], *row["facts"], reply.verdict,
                reply.source, reply.harm_score, "", draw(run.name, "check", reply.uid), _storable(reply.text),
            )
            for reply in chunk
            if reply.uid not in stored and reply.uid not in erased and (row := rows[reply.uid])
        ]  # fmt: skip
        insert(Response, _COLUMNS, values)
    # A run on test takes its threshold from the dev run of the same name.
    outdate(run.release.runs.filter(name=run.name))


def collect(run: Run, provider: Provider, judge: Judge | None, progress: Callable[[int, int], object]) -> Run:
    """Ask the model for each row that the run lacks, or that met an error. `run` is an unsaved description."""
    release, rows = run.release, _rows(run.release, run.name, run.split, with_input=True)
    run.grader, run.system_prompt = (
        judge.name if judge else grader.name(),
        clean_text(run.system_prompt, "system prompt", 200_000),
    )
    identity = {field: getattr(run, field) for field in ("file_sha256", "model", "system_prompt", "settings", "grader")}
    with write(release.project):
        if not (stored := _existing(release, run.name, run.split, identity)):
            _start(stored := run)
        stored.responses.filter(source__startswith=ERROR, checked="").delete()
        outdate(release.runs.filter(name=run.name))
    done = set(stored.responses.values_list("uid", flat=True))
    wanted = [uid for uid, row in rows.items() if row["split"] == run.split and row["inclusion"]]
    system = [{"role": "system", "content": run.system_prompt}] if run.system_prompt else []
    progress(len(done), len(wanted))
    answers = provider.ask_all((uid, system + rows[uid]["input"]) for uid in wanted if uid not in done)
    for batch in chunks(answers, 8 if judge else 1):
        _grade(judge, rows, batch)
        with write(release.project):
            _save(stored, rows, batch)
        done.update(reply.uid for reply in batch)
        progress(len(done), len(wanted))
    return stored
