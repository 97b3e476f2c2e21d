"""The only way to read other people's labels, and the record of who has seen an item's answers."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from annotate import seats
from annotate.models import REVISION_WINDOW, Assignment, Exposure, FinalLabel, Label
from items.models import Item, Stage
from projects.access import Member
from projects.db import chunks, write
from projects.models import Project

State = Assignment.State


def unlocked(project: Project) -> QuerySet[Assignment]:
    recent = timezone.now() - REVISION_WINDOW
    return Assignment.objects.filter(project=project, state=State.SUBMITTED, submitted_at__gt=recent, locked=False)


def labelled_by(member: Member, item: str = "pk") -> Exists:
    """A condition on rows whose field `item` is an item: the member has labelled it, in any round."""
    # Adding 0 keeps SQLite off the labeler's index: an item has few assignments, and a labeler very many.
    own = Assignment.objects.filter(item=OuterRef(item), revision__gt=0).alias(who=F("labeler_id") + 0)
    return Exists(own.filter(who=member.user.pk))


def veiled(member: Member) -> list[int]:
    """Return the items whose outcome the member must not learn yet: they labelled them, and a label can still change.

    Every count, list and filter shown to a member treats these as still in progress.
    """
    return list(set(unlocked(member.project).filter(labelled_by(member, "item")).values_list("item", flat=True)))


def state_of(item: Item, hidden: Iterable[int]) -> str:
    return item.hold or (Stage.IN_PROGRESS.value if item.pk in hidden else item.stage)


def visible_finals(member: Member) -> QuerySet[FinalLabel]:
    return FinalLabel.objects.filter(project=member.project).exclude(item__in=veiled(member))


def mark_seen(member: Member, item_ids: Iterable[int], even_if_labelled: bool = False) -> None:
    """Record that the member has seen these items' answers, so that they never label them.

    Somebody who labelled an item may still return to it in a later round, marked, when nobody else can.
    """
    seen = Exposure.objects.filter(item=OuterRef("pk"), user=member.user, reason=Exposure.Reason.SEEN)
    unseen = Item.objects.exclude(Exists(seen))
    unseen = unseen if even_if_labelled else unseen.exclude(labelled_by(member))
    for chunk in chunks(item_ids):
        if new := set(unseen.filter(pk__in=chunk).values_list("pk", flat=True)):
            with write(member.project):
                rows = [Exposure(item_id=pk, user=member.user, reason=Exposure.Reason.SEEN) for pk in new]
                # An answer says what its written twin should get, as its author knows.
                twins = Item.objects.filter(written_for__in=new).values_list("pk", flat=True)
                rows += [Exposure(item_id=pk, user=member.user, reason=Exposure.Reason.WROTE) for pk in twins]
                Exposure.objects.bulk_create(rows, ignore_conflicts=True)
                claims = Assignment.objects.filter(labeler=member.user, project=member.project, state=State.OPEN)
                seats.free(claim for claim in claims if claim.item_id in new)


def mark_seen_by_id(member: Member, uids: Iterable[str]) -> None:
    for chunk in chunks(uids):
        mark_seen(member, Item.objects.filter(uid__in=chunk).values_list("pk", flat=True))


def finished_rounds(member: Member, item: Item) -> list[int]:
    """Return the rounds of an item whose answers the member may read, and record that they have."""
    own = item.assignments.filter(state=State.OPEN, labeler=member.user)
    if own.exists() or item.pk in veiled(member):
        return []
    submitted = list(item.assignments.filter(state=State.SUBMITTED).values_list("round", flat=True))
    rounds = sorted({number for number in submitted if submitted.count(number) == 2})
    if rounds:
        mark_seen(member, [item.pk])
    return rounds


def labels_in(item: Item, rounds: list[int]) -> QuerySet[Label]:
    labels = Label.objects.filter(assignment__item=item, assignment__round__in=rounds)
    return labels.select_related("assignment__labeler", "codebook", "twin_item").order_by("pk")
