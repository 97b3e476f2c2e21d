"""Hand a labeler their next item, and take claims back."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotate import seats
from annotate.models import Assignment, Exposure
from items.models import Hold, Item, Wants
from projects import rows
from projects.access import Member, enter
from projects.chance import draw
from projects.db import new_uid, write
from projects.errors import Conflict, Forbidden, Invalid, NotFound
from projects.models import Project, Role

State = Assignment.State

# Somebody who has labelled or written an item may take it only while fewer than two others can.
_ELIGIBLE = """
    (NOT EXISTS (SELECT 1 FROM annotate_exposure e WHERE e.item_id = i.id AND e.user_id = %(user)s)
     OR (NOT EXISTS (SELECT 1 FROM annotate_exposure e WHERE e.item_id = i.id AND e.user_id = %(user)s
                     AND e.reason IN ('seen', 'skipped'))
         AND (SELECT COUNT(*) FROM annotate_assignment a WHERE a.item_id = i.id AND a.round = i.round
              AND a.state IN ('open', 'submitted'))
           + (SELECT COUNT(*) FROM projects_membership m WHERE m.project_id = i.project_id AND m.role = 'labeler'
              AND NOT EXISTS (SELECT 1 FROM annotate_exposure e WHERE e.item_id = i.id AND e.user_id = m.user_id)
              AND NOT EXISTS (SELECT 1 FROM annotate_assignment a WHERE a.item_id = i.id AND a.round = i.round
                              AND a.labeler_id = m.user_id AND a.state IN ('open', 'submitted'))) < 2))
"""
_UNEXPOSED = "NOT EXISTS (SELECT 1 FROM annotate_exposure WHERE item_id = items_item.id AND user_id = %(user)s)"
# Two ranges in place of "holder <> me", so that the index skips one's own backlog however long it is.
_PROBES = (
    f"wants = {Wants.SECOND} AND holder > %(user)s",
    f"wants = {Wants.SECOND} AND holder < %(user)s",
    f"wants = {Wants.FIRST} AND holder = 0",
)


def _first_eligible(project: Project, user: User, *conditions: str, item: int = 0) -> Item | None:
    """Try the conditions in order. COALESCE stops at the first that finds an item."""
    probe = "(SELECT i.id FROM items_item i WHERE project_id = %(project)s AND {} AND {} ORDER BY holder, rank LIMIT 1)"
    given = {"project": project.pk, "user": user.pk, "item": item}
    # The very first item is nearly always new to the labeler, and the whole rule takes milliseconds to plan.
    for rule, check in (("TRUE", _UNEXPOSED), (_ELIGIBLE, "TRUE")):
        probes = ", ".join(probe.format(condition, rule) for condition in conditions)
        if found := rows.select(Item, f"id = COALESCE({probes}, 0) AND {check}", given):
            return found[0]
    return None


def _deadline(project: Project) -> datetime:
    return timezone.now() + timedelta(minutes=project.claim_minutes)


def asks_twin(project: Project, item: Item) -> bool:
    return item.origin == Item.Origin.INGESTED and draw(project.seed, "twin", item.text) < project.twin_share


def may_take(project: Project, user: User, item: Item) -> bool:
    condition = f"i.id = %(item)s AND wants <> {Wants.NOTHING} AND holder <> %(user)s"
    return _first_eligible(project, user, condition, item=item.pk) is not None


def seat(
    project: Project, user: User, item: Item, taken: list[Assignment], claim: Assignment | None = None
) -> Assignment:
    """Give the free seat to a new assignment, or back to an expired one. The caller saves it."""
    claim = claim or Assignment(uid=new_uid("a"), project=project, item=item, round=item.round, labeler=user)
    claim.state, claim.expires_at = State.OPEN, _deadline(project)
    claim.seat = 3 - taken[0].seat if taken else 1
    claim.asks_twin = taken[0].asks_twin if taken else asks_twin(project, item)
    if item.round > 1 or item.origin != Item.Origin.INGESTED:
        claim.returning = Exposure.objects.filter(item=item, user=user).exists()
    return claim


def claim_next(member: Member) -> Assignment | None:
    """Return the open assignment, else a new one: half-labelled items first, then twins, then the rest."""
    project, user = member.project, member.user
    with write(project):
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        held = "project_id = %s AND state = 'open' AND (labeler_id = %s OR expires_at < %s)"
        claims = rows.select(Assignment, held, [project.pk, user.pk, now])
        seats.free([claim for claim in claims if claim.labeler_id != user.pk], State.EXPIRED)
        if own := next((claim for claim in claims if claim.labeler_id == user.pk), None):
            own.expires_at = _deadline(project)
            rows.update(own, "expires_at")
            return own
        item, lapsed = _lapsed(project, user)
        item = item or _first_eligible(project, user, *_PROBES)
        if item is None:
            return None
        taken = [] if item.stage == "ready" else seats.live(item)
        claim = seat(project, user, item, taken, lapsed)
        if lapsed:
            claim.save()
        else:
            rows.create(claim)
        seats.refresh(item, [*taken, claim])
        return claim


def _lapsed(project: Project, user: User) -> tuple[Item | None, Assignment | None]:
    """Offer again the item whose claim ran out, since the labeler may have a draft for it."""
    latest = "labeler_id = %s AND project_id = %s AND state = 'expired' ORDER BY claimed_at DESC LIMIT 1"
    for lapsed in rows.select(Assignment, latest, [user.pk, project.pk]):
        lapsed.item = item = rows.get(Item, lapsed.item_id)
        if item.wants and lapsed.round == item.round and may_take(project, user, item):
            return item, lapsed
    return None, None


def find_own(user: User, uid: str, member: Member | None = None) -> tuple[Member, Assignment]:
    """`member` is the labeler, where their project is known already."""
    claim = next(iter(rows.select(Assignment, "uid = %s", [uid])), None)
    if claim is None or (member and member.project.pk != claim.project_id):
        raise NotFound("There is no such assignment.")
    member = member or enter(user, (Role.LABELER,), pk=claim.project_id)
    if claim.labeler_id != user.pk:
        raise Forbidden("This assignment is somebody else's. Ask for your own next item.")
    return member, claim


def keep_alive(member: Member, claim: Assignment) -> None:
    with write(member.project):
        Assignment.objects.filter(pk=claim.pk, state=State.OPEN).update(expires_at=_deadline(member.project))


def skip(member: Member, claim: Assignment, reason: str) -> None:
    """Give the item up for good. It goes to somebody else, and counts in no figure about the labeler."""
    if reason not in Assignment.SkipReason.values:
        raise Invalid(f"The reason for a skip is one of: {', '.join(Assignment.SkipReason.values)}.")
    with write(member.project):
        claim.refresh_from_db()
        if claim.state == State.SUBMITTED:
            raise Conflict("You have labelled this item already.")
        if claim.state != State.SKIPPED:
            claim.skip_reason = reason
            seats.free([claim], State.SKIPPED)
            Exposure.objects.get_or_create(item_id=claim.item_id, user=member.user, reason=Exposure.Reason.SKIPPED)


def release_all(project: Project, user: User) -> None:
    with write(project):
        seats.free(Assignment.objects.filter(project=project, labeler=user, state=State.OPEN))


def progress(member: Member) -> dict[str, int]:
    own = Assignment.objects.filter(labeler=member.user, project=member.project, state=State.SUBMITTED)
    items = Item.objects.filter(project=member.project)
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    waiting = items.filter(wants__in=[Wants.FIRST, Wants.SECOND]).count()
    left = waiting - items.filter(wants=Wants.SECOND, holder=member.user.pk).count()
    return {"done": own.count(), "today": own.filter(submitted_at__gte=midnight).count(), "left": left}


def why_idle(member: Member) -> dict[str, Any]:
    """Tell "all done" from "the rest is held by others". Neither depends on anybody's answers."""
    own = Assignment.objects.filter(
        item=OuterRef("item"), labeler=member.user, state__in=[State.SUBMITTED, State.SKIPPED]
    )
    others = Assignment.objects.filter(project=member.project, state=State.OPEN).exclude(Exists(own))
    items = member.project.items
    return {
        "held_by_others": others.values("item").distinct().count(),
        "on_hold": items.filter(hold__in=[Hold.HELD, Hold.FLAGGED]).count(),
        "empty": not items.exists(),
    }


def stuck(project: Project) -> dict[int, str]:
    """Map each item that the present labelers can't finish to the reason."""
    labelers = set(project.memberships.filter(role=Role.LABELER).values_list("user", flat=True))
    waiting = Item.objects.filter(project=project, wants__in=[Wants.FIRST, Wants.SECOND])
    barred = Exposure.objects.filter(reason__in=Exposure.BARRING, user__in=labelers, item__project=project).exclude(
        item__wants=Wants.NOTHING
    )
    people: dict[int, set[int]] = {}
    skips = Counter[int]()
    for item_id, user_id, reason in barred.values_list("item", "user", "reason"):
        people.setdefault(item_id, set()).add(user_id)
        skips[item_id] += reason == Exposure.Reason.SKIPPED
    found = {}
    for item_id, wants, holder in waiting.filter(pk__in=barred.values("item")).values_list("pk", "wants", "holder"):
        if len(labelers - people.get(item_id, set()) - {holder}) < (2 if wants == Wants.FIRST else 1):
            found[item_id] = "skipped" if skips[item_id] else "seen"
    return found
