"""Change a project's codebook, and carry its settled items along. No label is ever rewritten."""

from collections.abc import Mapping
from typing import Any

from annotate import access, answers, finals, seats
from annotate.compare import differences
from annotate.models import FinalLabel
from items.models import Stage
from jobs import runner
from jobs.models import Job
from projects import audit
from projects import codebook as codebooks
from projects.access import Member
from projects.codebook import Content
from projects.db import chunks, write
from projects.errors import Conflict, Invalid, clean_text
from projects.models import Codebook, Project

LEAVE, REOPEN, MAP = "leave", "reopen", "map:"


def completed(old: Content, given: Any) -> Content:
    """Validate new content. A value that it leaves out is retired, since labels may hold it."""
    new = codebooks.validated(given)
    for field in codebooks.FIELDS:
        kept = {value["key"] for value in new[field]["values"]}
        new[field]["values"] += [
            value | {"retired": True} for value in old[field]["values"] if value["key"] not in kept
        ]
    return new


def impact(member: Member, old: Content, new: Content) -> list[dict[str, Any]]:
    """List the values that are retired, and the behaviors whose line may have moved, with their final items."""
    settled, affected = access.visible_finals(member), []
    for field in codebooks.FIELDS:
        before = {value["key"]: value for value in old[field]["values"]}
        for value in new[field]["values"]:
            was = before.get(value["key"])
            retired = bool(was and value["retired"] and not was["retired"])
            moved = field == "expected_behavior" and (
                old[field]["rule"] != new[field]["rule"]
                or (was and (was["definition"], was["examples"]) != (value["definition"], value["examples"]))
            )
            if retired or moved:
                targets = [
                    other["key"] for other in new[field]["values"] if not other["retired"] and other is not value
                ]
                # Mapping a behavior would export as agreed what nobody said.
                targets = [] if moved else targets
                items = settled.filter(**{field: value["key"]}).count()
                affected.append(
                    {
                        "id": f"{field}.{value['key']}",
                        "field": field,
                        "key": value["key"],
                        "retired": retired,
                        "items": items,
                        "targets": targets,
                    }
                )
    return affected


def change(member: Member, base_version: int, given: Any, summary: str, plans: Mapping[str, str]) -> Codebook:
    """Store the next version. `plans` maps FIELD.KEY to "leave", "reopen" or "map:KEY"."""
    project, summary = member.project, clean_text(summary, "summary", 2000)
    with write(project):
        old = codebooks.current(project)
        content = completed(old.content, given)
        if content == old.content:
            return old
        if old.version != base_version:
            raise Conflict(f"The codebook is at version {old.version} now. Read it, and make your change again.")
        affected, steps = impact(member, old.content, content), []
        if unknown := set(plans) - {entry["id"] for entry in affected}:
            raise Invalid(f"This change doesn't affect {min(unknown)[:100]}, so it takes no plan.")
        for entry in affected:
            plan = plans.get(entry["id"]) or ("" if entry["retired"] and entry["items"] else LEAVE)
            if plan not in (LEAVE, REOPEN, *(MAP + target for target in entry["targets"])):
                raise Invalid(
                    f"Say what becomes of the {entry['items']:,} items under {entry['id']}: leave, reopen or map:KEY."
                )
            if plan != LEAVE:
                steps.append([entry["field"], entry["key"], plan.removeprefix(MAP) if plan != REOPEN else ""])
        new = Codebook.objects.create(
            project=project,
            version=old.version + 1,
            content=content,
            summary=summary,
            merges=_merges(old, content, steps),
        )
        audit.record(project, member.user, "changed the codebook", f"version {new.version}", plans=dict(plans))
        if steps:
            last = FinalLabel.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
            runner.run_on_commit(
                runner.create(project, "curation.codebooks.carry", f"codebook {project.pk}", steps=steps, last=last)
            )
    return new


def _merges(old: Codebook, content: Content, steps: list[list[str]]) -> dict[str, dict[str, str]]:
    merges = {}
    for field in codebooks.FIELDS:
        retired = {value["key"] for value in content[field]["values"] if value["retired"]}
        fresh = {key: target for name, key, target in steps if name == field and target and key in retired}
        earlier = {
            key: fresh.get(target, target) for key, target in old.merges.get(field, {}).items() if key in retired
        }
        merges[field] = earlier | fresh
    return merges


def carry(job: Job) -> None:
    """Map or reopen the final labels that stood when the codebook changed, a few at a time."""
    project, codebook = job.project, codebooks.current(job.project)
    steps = {(field, key): target for field, key, target in job.args["steps"]}
    _carry_unfinished(project, codebook, steps)
    standing = FinalLabel.objects.filter(project=project, pk__lte=job.args["last"]).order_by("pk")
    while ids := list(standing.filter(pk__gt=job.cursor).values_list("pk", flat=True)[:100]):
        with write(project), runner.checkpoint(job, ids[-1]):
            for final in standing.filter(pk__in=ids).select_related("item"):
                changes = {
                    field: steps[field, key] for field, key in final.answer.values.items() if (field, key) in steps
                }
                if "" in changes.values():
                    finals.send_back(final.item)
                elif changes:
                    seats.lock_labels([final.item_id])
                    finals.unsettle(final.item)
                    finals.settle(final.item, final, final.resolution, [], codebook=codebook, **changes)


def _carry_unfinished(project: Project, codebook: Codebook, steps: dict[tuple[str, str], str]) -> None:
    """Reopen unsettled items whose labels hold a reopened value, and settle disputes that a merge has ended."""
    unsettled = project.items.filter(stage__in=[Stage.IN_PROGRESS, Stage.DISPUTED])
    for chunk in chunks(list(unsettled.values_list("pk", flat=True)), 50):
        with write(project):
            for item in unsettled.filter(pk__in=chunk):
                labels = finals.labels_of(item)
                older = (label for label in labels if label.codebook_id != codebook.pk)
                plans = {steps[given] for label in older for given in label.answer.values.items() if given in steps}
                if "" in plans:
                    finals.send_back(item)
                elif plans and len(labels) == 2:
                    first, second = (answers.translated(label.answer, codebook) for label in labels)
                    if differences(labels[0].answer, labels[1].answer) and not differences(first, second):
                        finals.compare(item, labels[0], labels[1], codebook, measured=False)
