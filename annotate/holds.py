"""Take items out of every queue, and put them back."""

from django.contrib.auth.models import User
from django.db.models import Q

from annotate import seats
from annotate.models import Assignment, Flag
from items.models import Hold, Item
from projects import audit
from projects.access import Member
from projects.db import write
from projects.errors import Invalid
from projects.models import Project

ERASED = "erased"
PRIVACY = "privacy"
HELD_WITH_TWIN = "its twin is flagged"


def set_hold(item: Item, hold: str, reason: str = "") -> None:
    """Set or, with "", lift a hold. Call inside `write(project)` with the item freshly read."""
    if item.hold_reason == ERASED:
        return
    if not hold and item.batch and item.batch.awaiting_signoff:
        hold = Hold.HELD
    _set(item, hold, reason)
    # A request and its written twins are nearly copies, so they share their identifiers.
    root = item.written_for_id or item.pk
    family = [
        item,
        *Item.objects.filter(Q(pk=root) | Q(written_for=root)).exclude(pk=item.pk).exclude(hold_reason=ERASED),
    ]
    for other in family[1:] if reason == PRIVACY else ():
        if other.written_for_id == item.pk:
            _set(other, Hold.EXCLUDED, PRIVACY)
        elif other.pk == root and other.hold != Hold.EXCLUDED and not other.privacy_cleared:
            _set(other, Hold.FLAGGED, Flag.Kind.IDENTIFIER)
    flagged = any(one.hold == Hold.FLAGGED for one in family)
    for one in family:
        if flagged and not one.hold:
            _set(one, Hold.HELD, HELD_WITH_TWIN)
        elif not flagged and one.hold_reason == HELD_WITH_TWIN:
            _set(one, "", "")


def _set(item: Item, hold: str, reason: str) -> None:
    item.hold, item.hold_reason = hold, reason
    item.save(update_fields=["hold", "hold_reason"])
    if hold:
        seats.free(item.assignments.filter(state=Assignment.State.OPEN))
    seats.refresh(item)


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
        if item.hold != Hold.EXCLUDED or (reason == PRIVACY and item.hold_reason not in (PRIVACY, ERASED)):
            # A flag is remembered, so that restoring the item can't skip its review.
            set_hold(item, Hold.EXCLUDED, PRIVACY if item.hold == Hold.FLAGGED else reason)
            audit.record(member.project, member.user, "excluded", item.uid)


def restore(member: Member, item: Item) -> None:
    with write(member.project):
        item.refresh_from_db()
        if item.hold == Hold.EXCLUDED and item.hold_reason != ERASED:
            set_hold(item, Hold.FLAGGED if item.hold_reason == PRIVACY else "")
            audit.record(member.project, member.user, "restored", item.uid)


def flag(project: Project, item: Item, kind: str, user: User | None) -> None:
    if kind not in Flag.Kind.values:
        raise Invalid(f"A flag's kind is one of: {', '.join(Flag.Kind.values)}.")
    with write(project):
        item.refresh_from_db()
        if item.hold != Hold.FLAGGED and item.hold_reason not in (PRIVACY, ERASED):
            Flag.objects.create(item=item, user=user, kind=kind)
            set_hold(item, *((Hold.EXCLUDED, PRIVACY) if item.hold == Hold.EXCLUDED else (Hold.FLAGGED, kind)))
            audit.record(project, user, "flagged", item.uid, kind=kind)
