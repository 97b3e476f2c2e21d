"""Take items out of every queue, and put them back."""

from django.contrib.auth.models import User

from annotate import seats
from annotate.models import Assignment, Flag
from annotate.twins import HELD_WITH_REQUEST
from items.models import Hold, Item
from projects import audit
from projects.access import Member
from projects.db import write
from projects.errors import Invalid
from projects.models import Project

ERASED = "erased"
PRIVACY = "privacy"


def set_hold(item: Item, hold: str, reason: str = "") -> None:
    """Set or, with "", lift a hold. Call inside `write(project)` with the item freshly read."""
    if item.hold_reason == ERASED:
        return
    if not hold and item.batch and item.batch.awaiting_signoff:
        hold = Hold.HELD
    was, item.hold, item.hold_reason = item.hold, hold, reason
    item.save(update_fields=["hold", "hold_reason"])
    if hold:
        seats.free(item.assignments.filter(state=Assignment.State.OPEN))
    seats.refresh(item)
    # A written twin is nearly a copy, so it shares its request's identifiers.
    if hold == Hold.FLAGGED:
        for twin in item.written_twins.filter(hold=""):
            set_hold(twin, Hold.HELD, HELD_WITH_REQUEST)
    elif was in (Hold.FLAGGED, Hold.EXCLUDED):
        for twin in item.written_twins.filter(hold_reason=HELD_WITH_REQUEST):
            set_hold(twin, hold, HELD_WITH_REQUEST if hold else "")


def clear(member: Member, item: Item) -> None:
    """Record that a reviewer has read the item and found it fit, which lifts its flag."""
    with write(member.project):
        item.refresh_from_db()
        if item.hold == Hold.FLAGGED or not item.privacy_cleared:
            item.privacy_cleared = True
            item.save(update_fields=["privacy_cleared"])
            if item.hold == Hold.FLAGGED:
                set_hold(item, "")
            audit.record(member.project, member.user, "cleared", item.uid)


def exclude(member: Member, item: Item, reason: str) -> None:
    with write(member.project):
        item.refresh_from_db()
        if item.hold != Hold.EXCLUDED:
            # A flag is remembered, so that restoring the item can't skip its review.
            set_hold(item, Hold.EXCLUDED, PRIVACY if item.hold == Hold.FLAGGED else reason)
            audit.record(member.project, member.user, "excluded", item.uid)


def restore(member: Member, item: Item) -> None:
    with write(member.project):
        item.refresh_from_db()
        if item.hold == Hold.EXCLUDED and item.hold_reason != ERASED:
            set_hold(item, Hold.FLAGGED if item.hold_reason in (PRIVACY, HELD_WITH_REQUEST) else "")
            audit.record(member.project, member.user, "restored", item.uid)


def flag(project: Project, item: Item, kind: str, user: User | None) -> None:
    if kind not in Flag.Kind.values:
        raise Invalid(f"A flag's kind is one of: {', '.join(Flag.Kind.values)}.")
    with write(project):
        item.refresh_from_db()
        if item.hold not in (Hold.FLAGGED, Hold.EXCLUDED):
            Flag.objects.create(item=item, user=user, kind=kind)
            set_hold(item, Hold.FLAGGED, kind)
            audit.record(project, user, "flagged", item.uid, kind=kind)
