"""From two labels to a final label or a dispute, and back. Everything here runs inside `write(project)`."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from annotate import answers, seats
from annotate.compare import differences, is_twin_pick
from annotate.models import Assignment, Comparison, Dispute, Exposure, FinalLabel, Label, StoredAnswer
from items.models import BAND_SIZE, Item, Stage, Wants
from jobs import runner
from projects import rows
from projects.db import new_uid
from projects.models import Codebook


def labels_of(item: Item) -> list[Label]:
    """Return the present revision of each label in the item's present round."""
    labels = Label.objects.filter(
        assignment__item=item, assignment__round=item.round, revision=F("assignment__revision")
    )
    return list(labels.select_related("assignment", "twin_item"))


def compare(item: Item, new: Label, other: Label, codebook: Codebook, measured: bool = True) -> None:
    """Mark the item final or disputed. After a revision, this replaces what came of the last comparison."""
    if item.stage in (Stage.FINAL, Stage.DISPUTED):
        unsettle(item)
    first, second = (answers.translated(label.answer, codebook) for label in (new, other))
    if item.round == 1 and measured:
        _record_comparison(item, new, other, codebook)
    if fields := differences(first, second):
        kind = Dispute.Kind.TWIN_PICK if is_twin_pick(first, second) else None
        open_dispute(item, fields, [new, other], kind)
    else:
        authors = [new.assignment.labeler_id, other.assignment.labeler_id]
        settle(item, other, FinalLabel.Resolution.AGREED, authors, **first.values, codebook=codebook)


def _record_comparison(item: Item, new: Label, other: Label, codebook: Codebook) -> None:
    row: dict[str, Any] = {"day": timezone.now().date(), "codebook_version": codebook.version}
    for side, label in zip("ab", sorted((new, other), key=lambda label: label.assignment.labeler_id), strict=True):
        row |= {f"{field}_{side}": key for field, key in answers.translated(label.answer, codebook).values.items()}
        row[f"twin_{side}"] = "" if not label.assignment.asks_twin else "none" if label.twin_kind == "none" else "twin"
        row[f"labeler_{side}_id"] = label.assignment.labeler_id
    if new.revision > 1:
        Comparison.objects.filter(item=item).delete()
    rows.create(Comparison(item=item, project_id=item.project_id, **row))


def _set_stage(item: Item, stage: Stage) -> None:
    item.stage, item.wants, item.holder = stage, Wants.NOTHING, 0
    rows.update(item, "stage", "wants", "holder")


def open_dispute(
    item: Item, fields: list[str], labels: list[Label], kind: Dispute.Kind | None = None, partner: Item | None = None
) -> Dispute:
    if kind is None:
        kind = Dispute.Kind.BEHAVIOR if "expected_behavior" in fields else Dispute.Kind.OTHER_FIELDS
    if partner is None:
        _set_stage(item, Stage.DISPUTED)
    a = secrets.randbelow(2)
    return Dispute.objects.create(
        uid=new_uid("d"),
        project_id=item.project_id,
        item=item,
        round=item.round,
        kind=kind,
        field_names=" ".join(fields),
        label_a=labels[a],
        label_b=labels[1 - a],
        partner=partner,
    )


def settle(item: Item, source: StoredAnswer, resolution: str, knowing: Iterable[int], **changes: Any) -> None:
    """Make an answer the item's final label. `knowing` are the people who know what its written twin should get."""
    names = [field.attname for field in StoredAnswer._meta.fields if field.name != "created"]
    final = FinalLabel(
        item=item, project_id=item.project_id, resolution=resolution, **{n: getattr(source, n) for n in names}
    )
    for name, value in changes.items():
        setattr(final, name, value)
    rows.create(final)
    _set_stage(item, Stage.FINAL)
    if final.twin_kind == "written" and not final.twin_item_id:
        seats.lock_labels([item.pk])
        job = runner.create(
            item.project, "annotate.twins.accept", f"twin {item.pk}", item=item.pk, knowing=list(knowing)
        )
        runner.run_on_commit(job)
    check_pairs(final)


def check_pairs(final: FinalLabel) -> None:
    """Open a dispute for each link, to or from this item, whose two sides expect the same behavior."""
    for other in rows.select(FinalLabel, "twin_item_id = %s OR item_id = %s", [final.item_id, final.twin_item_id]):
        if other.expected_behavior == final.expected_behavior:
            source, target = (final, other) if final.twin_item_id == other.item_id else (other, final)
            either = Q(item=source.item_id) | Q(item=target.item_id, partner=source.item_id)
            if not Dispute.objects.filter(either, state=Dispute.State.OPEN).exists():
                open_dispute(source.item, ["twin"], labels_of(source.item), Dispute.Kind.PAIR, target.item)


def unsettle(item: Item) -> None:
    """Drop the final label and void the open disputes that involve the item. Labels and decisions stay."""
    FinalLabel.objects.filter(item=item).delete()
    involved = Dispute.objects.filter(Q(item=item) | Q(partner=item)).values_list("pk", "state")
    Dispute.objects.filter(pk__in=[pk for pk, state in involved if state == Dispute.State.OPEN]).update(
        state=Dispute.State.VOID
    )


def send_back(item: Item) -> None:
    """Open a new round, for other labelers where there are any."""
    taken = seats.live(item)
    earlier = [claim.labeler_id for claim in taken if claim.state == Assignment.State.SUBMITTED]
    seats.free(claim for claim in taken if claim.state == Assignment.State.OPEN)
    if earlier:
        unsettle(item)
        seats.lock_labels([item.pk])
        exposures = [Exposure(item=item, user_id=user, reason=Exposure.Reason.LABELLED) for user in earlier]
        Exposure.objects.bulk_create(exposures, ignore_conflicts=True)
        item.round, item.rank = item.round + 1, item.rank % BAND_SIZE
        item.save(update_fields=["round", "rank"])
    Exposure.objects.filter(item=item, reason=Exposure.Reason.SKIPPED).delete()
    seats.refresh(item, [])
