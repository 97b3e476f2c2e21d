"""An item's two seats. Everything here runs inside `write(project)`."""

from collections.abc import Iterable

from annotate.models import Assignment
from items.models import Item, Stage, Wants
from projects import rows
from projects.db import chunks


def live(item: Item) -> list[Assignment]:
    return rows.select(
        Assignment,
        "item_id = %s AND round = %s AND state IN ('open', 'submitted') ORDER BY seat",
        [item.pk, item.round],
    )


def refresh(item: Item, taken: list[Assignment] | None = None) -> None:
    """Derive from an item's live assignments its stage, until both labels are in, and its place in the queue."""
    taken = live(item) if taken is None else taken
    labelled = [assignment for assignment in taken if assignment.state == Assignment.State.SUBMITTED]
    if len(labelled) < 2:
        item.stage = Stage.IN_PROGRESS if taken else Stage.READY
    item.wants = Wants.NOTHING if item.hold or len(taken) == 2 else Wants.SECOND if labelled else Wants.FIRST
    item.holder = labelled[0].labeler_id if item.wants == Wants.SECOND else 0
    rows.update(item, "stage", "wants", "holder")


def free(claims: Iterable[Assignment], state: Assignment.State = Assignment.State.RELEASED) -> None:
    for claim in claims:
        claim.state = state
        claim.save(update_fields=["state", "skip_reason"])
        refresh(Item.objects.get(pk=claim.item_id))


def lock_labels(item_ids: Iterable[int]) -> None:
    """End the time for revising these items' labels, because something now rests on them."""
    for chunk in chunks(item_ids):
        Assignment.objects.filter(item__in=chunk, state=Assignment.State.SUBMITTED, locked=False).update(locked=True)
