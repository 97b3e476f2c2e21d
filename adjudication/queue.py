"""Which disputes an adjudicator may see, and claims on them."""

from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import BigIntegerField, Count, ExpressionWrapper, F, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from adjudication.models import Decision
from annotate import access, seats
from annotate.models import Dispute, FinalLabel
from items import search
from items.models import Item
from projects.access import Member, enter
from projects.db import write
from projects.errors import Conflict, Forbidden, Invalid, NotFound
from projects.models import Project, Role

LANES = {kind.name.lower(): kind for kind in Dispute.Kind}
# The queue's order as one number, for a cursor.
PLACE = ExpressionWrapper(Cast("kind", BigIntegerField()) * 2**40 + F("id"), BigIntegerField())
DETAILS = ("item", "partner", "label_a__twin_item", "label_b__twin_item", "label_a__assignment", "label_b__assignment")


def _permitted(member: Member, disputes: QuerySet[Dispute]) -> QuerySet[Dispute]:
    if not member.project.self_adjudication:
        return disputes.exclude(access.labelled_by(member, "item")).exclude(access.labelled_by(member, "partner"))
    hidden = access.veiled(member)
    return disputes.exclude(item__in=hidden).exclude(partner__in=hidden)


def waiting(project: Project) -> QuerySet[Dispute]:
    unheld = Q(item__hold="") & (Q(partner=None) | Q(partner__hold=""))
    return Dispute.objects.filter(unheld, project=project, state=Dispute.State.OPEN)


def open_for(member: Member, lane: str = "", field: str = "") -> QuerySet[Dispute]:
    """The open disputes that the member may decide, in the queue's order."""
    if lane and lane not in LANES:
        raise Invalid(f"The lane is one of: {', '.join(LANES)}.")
    disputes = _permitted(member, waiting(member.project))
    disputes = disputes.filter(kind=LANES[lane]) if lane else disputes
    return (disputes.filter(field_names__contains=field) if field else disputes).order_by("kind", "pk")


def counts(member: Member) -> dict[str, int]:
    found = dict(open_for(member).order_by().values_list("kind").annotate(Count("pk")))
    return {lane: found.get(kind, 0) for lane, kind in LANES.items()}


def find(user: User, uid: str) -> tuple[Member, Dispute]:
    dispute = Dispute.objects.filter(uid=uid).first()
    if dispute is None:
        raise NotFound("There is no such dispute.")
    member = enter(user, (Role.ADJUDICATOR,), pk=dispute.project_id)
    if not _permitted(member, Dispute.objects.filter(pk=dispute.pk)).exists():
        raise Forbidden("You labelled this item, so somebody else must decide it.")
    return member, dispute


def _free_for(member: Member) -> Q:
    lapsed = timezone.now() - timedelta(minutes=member.project.claim_minutes)
    return Q(claimed_by=None) | Q(claimed_by=member.user) | Q(claimed_at__lt=lapsed)


def claim(member: Member, dispute: Dispute) -> Dispute:
    """Keep other adjudicators off the dispute, and lock its labels."""
    with write(member.project):
        dispute = Dispute.objects.select_related(*DETAILS).get(pk=dispute.pk)
        if dispute.state == Dispute.State.VOID:
            raise Conflict("This dispute is void: a label was revised, or the item was sent back.")
        if dispute.state == Dispute.State.DECIDED:
            raise Conflict("This dispute has been decided already.")
        if hold := dispute.item.hold or (dispute.partner.hold if dispute.partner else ""):
            raise Conflict(f"The item is {hold} now, so it can't be decided.")
        if not Dispute.objects.filter(_free_for(member), pk=dispute.pk).exists():
            raise Conflict("Another adjudicator is working on this dispute.")
        release(member.project, member.user)
        if dispute.claimed_by_id != member.user.pk or _has_lapsed(member, dispute):
            dispute.claimed_at = timezone.now()
        dispute.claimed_by, dispute.item.project = member.user, member.project
        dispute.save(update_fields=["claimed_by", "claimed_at"])
        seats.lock_labels(dispute.item_ids)
        access.mark_seen(member, dispute.item_ids)
    return dispute


def _has_lapsed(member: Member, dispute: Dispute) -> bool:
    return not dispute.claimed_at or timezone.now() - dispute.claimed_at > timedelta(
        minutes=member.project.claim_minutes
    )


def claim_next(member: Member, lane: str = "", field: str = "", passed: Sequence[str] = ()) -> Dispute | None:
    with write(member.project):
        disputes = open_for(member, lane, field).filter(_free_for(member)).exclude(uid__in=passed)
        if found := disputes.filter(claimed_by=member.user).first() or disputes.first():
            return claim(member, found)
        release(member.project, member.user)
    return None


def release(project: Project, user: User) -> None:
    Dispute.objects.filter(project=project, claimed_by=user, state=Dispute.State.OPEN).update(
        claimed_by=None, claimed_at=None
    )


def precedents(member: Member, item: Item) -> list[Decision]:
    """Return how the most similar disputes were decided. Only final items show, and the reader never labels them."""
    alike = [other.pk for other in search.similar(item, 60)]
    finals = FinalLabel.objects.filter(item__in=set(alike) - set(access.veiled(member))).exclude(resolution="agreed")
    decisions = Decision.objects.filter(dispute__item__in=list(finals.values_list("item", flat=True)))
    latest = {
        d.dispute.item_id: d for d in decisions.select_related(*(f"dispute__{name}" for name in DETAILS)).order_by("pk")
    }
    shown = [pk for pk in alike if pk in latest][:3]
    access.mark_seen(member, shown)
    return [latest[pk] for pk in shown]
