"""Submit and revise labels."""

from django.utils import timezone

from annotate import answers, claims, finals, seats
from annotate.compare import Answer
from annotate.models import Assignment, Label
from items.models import Item
from projects import codebook as codebooks
from projects import rows
from projects.access import Member
from projects.db import write
from projects.errors import Conflict, Invalid, clean_text

State = Assignment.State


def _says(label: Label, answer: Answer, note: str) -> bool:
    return label.answer == answer and label.note == note


def current(claim: Assignment) -> Label:
    return rows.select(Label, "assignment_id = %s AND revision = %s", [claim.pk, claim.revision])[0]


def _afresh(claim: Assignment) -> Assignment:
    claim = rows.get(Assignment, claim.pk)
    claim.item = rows.get(Item, claim.item_id)
    return claim


def submit(member: Member, claim: Assignment, answer: Answer, note: str = "") -> tuple[Label, bool]:
    """Store a first label, and say whether it is new. Sending the same one again changes nothing."""
    note = clean_text(note, "note", answers.NOTE_CHARS)
    with write(member.project):
        claim = _afresh(claim)
        if claim.state == State.SUBMITTED:
            labels = list(claim.labels.order_by("revision"))
            if any(_says(label, answer, note) for label in labels):
                return labels[-1], False
            answers.columns(claim.item, answer, codebooks.current(member.project), claim.asks_twin)
            raise Conflict("You have labelled this item already, with other answers. Revise that label to change it.")
        others = [other for other in seats.live(claim.item) if other.pk != claim.pk]
        if claim.state != State.OPEN:
            _check_late(member, claim, others)
            claims.seat(member.project, member.user, claim.item, others, claim)
        claim.seconds = (timezone.now() - claim.claimed_at).total_seconds()
        return store(member, claim, others, answer, note), True


def _check_late(member: Member, claim: Assignment, others: list[Assignment]) -> None:
    item = claim.item
    if claim.state == State.SKIPPED:
        raise Conflict("You skipped this item, so it has gone to somebody else.")
    if item.hold:
        raise Conflict(f"This item is {item.hold} now, so it takes no label. Go on to the next.")
    if claim.state == State.RELEASED or claim.round != item.round:
        raise Conflict("This item was taken back or changed while you had it. Go on to the next.")
    if any(other.labeler_id == member.user.pk for other in others):
        raise Conflict("You were handed this item again since. Use that assignment.")
    if not claims.may_take(member.project, member.user, item):
        raise Conflict("Your claim expired and somebody else has taken the seat, so this label can't be counted.")


def store(
    member: Member, claim: Assignment, others: list[Assignment], answer: Answer, note: str, imported: bool = False
) -> Label:
    """Add the assignment's next revision, and compare if both labels are in. Call inside `write(project)`."""
    item, codebook = claim.item, codebooks.current(member.project)
    item.project = member.project
    columns = answers.columns(item, answer, codebook, claim.asks_twin)
    claim.state, claim.revision = State.SUBMITTED, claim.revision + 1
    claim.submitted_at = claim.submitted_at or timezone.now()
    rows.update(claim, "state", "revision", "submitted_at", "seconds", "seat", "asks_twin", "returning")
    label = rows.create(Label(assignment=claim, revision=claim.revision, note=note, imported=imported, **columns))
    if others and others[0].state == State.SUBMITTED:
        other = current(others[0])
        other.assignment = others[0]
        finals.compare(item, label, other, codebook)
    else:
        seats.refresh(item, [claim, *others])
    return label


def revise(member: Member, claim: Assignment, answer: Answer, note: str, revision: object) -> Label:
    """Add a revision in place of the one named. Nothing in the reply depends on the other label."""
    note = clean_text(note, "note", answers.NOTE_CHARS)
    if type(revision) is not int:
        raise Invalid("revision is missing. Give the number of the revision that this replaces.")
    with write(member.project):
        claim = _afresh(claim)
        if claim.state != State.SUBMITTED:
            raise Conflict("There is no label to revise yet. Submit one.")
        label = current(claim)
        if _says(label, answer, note) and revision in (label.revision, label.revision - 1):
            return label
        if not claim.revisable or claim.round != claim.item.round:
            raise Conflict("This label is locked: ten minutes have passed, or something now rests on it.")
        if revision != label.revision:
            raise Conflict(f"The label is at revision {label.revision} now. Read it again before you change it.")
        others = [other for other in seats.live(claim.item) if other.pk != claim.pk]
        return store(member, claim, others, answer, note)


def recent(member: Member, count: int = 10) -> list[Assignment]:
    own = Assignment.objects.filter(labeler=member.user, project=member.project, state=State.SUBMITTED)
    return list(own.select_related("item").order_by("-submitted_at")[:count])
