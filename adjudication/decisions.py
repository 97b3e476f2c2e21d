"""Decide a dispute, or refer its item on."""

from dataclasses import replace
from typing import Any

from django.utils import timezone

from adjudication import queue
from adjudication.models import Decision, Referral
from annotate import access, answers, finals, holds
from annotate.compare import Answer, Twin, differences, normalised
from annotate.models import Dispute, FinalLabel
from items.models import Hold, Item, Stage
from projects import audit
from projects import codebook as codebooks
from projects.access import Member
from projects.db import write
from projects.errors import Conflict, Invalid, clean_text
from projects.models import Codebook


def offered(dispute: Dispute, codebook: Codebook) -> list[Answer]:
    """Return answers A and B. In a pair's dispute they are the final label with its link, and without."""
    if dispute.kind == Dispute.Kind.PAIR and (final := FinalLabel.objects.filter(item=dispute.item_id).first()):
        linked = Twin("existing", dispute.partner.uid if dispute.partner else "")
        return [replace(final.answer, twin=linked), replace(final.answer, twin=Twin())]
    return [answers.translated(label.answer, codebook) for label in (dispute.label_a, dispute.label_b)]


def decide(member: Member, dispute: Dispute, answer: Answer, reason: str) -> tuple[Decision, bool]:
    """Claim, lock and decide in one step. Sending the same decision again changes nothing."""
    reason = clean_text(reason, "reason", answers.NOTE_CHARS)
    with write(member.project):
        earlier = Decision.objects.filter(dispute=dispute, adjudicator=member.user).first()
        if earlier and earlier.answer == answer and earlier.reason == reason:
            return earlier, False
        started = (
            Dispute.objects.filter(pk=dispute.pk, claimed_by=member.user).values_list("claimed_at", flat=True).first()
        )
        dispute, codebook = queue.claim(member, dispute), codebooks.current(member.project)
        a, b = offered(dispute, codebook)
        third = [field for field in differences(answer, a) if field in differences(answer, b)]
        columns = answers.columns(dispute.item, answer, codebook, dispute.item.origin == Item.Origin.INGESTED)
        if third and not reason.strip():
            raise Invalid(f"Give a reason: neither labeler gave your answer for {', '.join(third).replace('_', ' ')}.")
        if (
            dispute.partner
            and answer.twin.item == dispute.partner.uid
            and answer.expected_behavior == a.expected_behavior
        ):
            raise Invalid("Both sides expect the same behavior. Drop the link, or send one side back for fresh labels.")
        seconds = (timezone.now() - started).total_seconds() if started else None
        decision = _store(member, dispute, answer, reason, columns, seconds)
        if dispute.partner:
            _drop_link_back(member, dispute.partner, reason, codebook)
        return decision, True


def _store(
    member: Member, dispute: Dispute, answer: Answer, reason: str, columns: dict[str, Any], seconds: float | None
) -> Decision:
    item = dispute.item
    own = Item.objects.filter(access.labelled_by(member), pk__in=dispute.item_ids).exists()
    decision = Decision.objects.create(
        dispute=dispute,
        adjudicator=member.user,
        reason=reason,
        self_adjudicated=own,
        seconds=seconds,
        **columns,
    )
    Dispute.objects.filter(pk=dispute.pk).update(state=Dispute.State.DECIDED)
    finals.unsettle(item)
    written = [
        label
        for label in (dispute.label_a, dispute.label_b)
        if normalised(label.twin_text) == normalised(answer.twin.text)
    ]
    authors = [label.assignment.labeler_id for label in written]
    resolution = FinalLabel.Resolution.SELF_ADJUDICATED if own else FinalLabel.Resolution.ADJUDICATED
    finals.settle(item, decision, resolution, [member.user.pk, *authors])
    audit.record(member.project, member.user, "decided", item.uid)
    return decision


def _drop_link_back(member: Member, partner: Item, reason: str, codebook: Codebook) -> None:
    """Where two items linked to each other, dropping the pair's link drops both."""
    mirror = (
        Dispute.objects.filter(item=partner, kind=Dispute.Kind.PAIR, state=Dispute.State.OPEN)
        .select_related(*queue.DETAILS)
        .first()
    )
    if mirror and Dispute.objects.filter(item=mirror.partner_id, partner=partner, state=Dispute.State.DECIDED).exists():
        mirror.item.project = member.project
        # Its values are carried over unchecked: one may have been retired since.
        unlinked = offered(mirror, codebook)[1]
        _store(member, mirror, unlinked, reason, unlinked.values | {"twin_kind": "none", "codebook": codebook}, None)


def _refer(member: Member, item: Item, kind: Referral.Kind, reason: str) -> None:
    reason = clean_text(reason, "reason", answers.NOTE_CHARS)
    Referral.objects.create(item=item, round=item.round, kind=kind, user=member.user, reason=reason)
    audit.record(member.project, member.user, kind.label.lower(), item.uid)


def refer(member: Member, dispute: Dispute, action: str, reason: str) -> None:
    """Exclude the item as ambiguous, or send it or its twin back for two fresh labels."""
    if action not in ("exclude", "send_back", "send_back_twin") or (
        action == "send_back_twin" and not dispute.partner_id
    ):
        raise Invalid("The action is exclude, send_back or, for a pair, send_back_twin.")
    kind = Referral.Kind.EXCLUDED if action == "exclude" else Referral.Kind.SENT_BACK
    target = dispute.item_ids[action == "send_back_twin"]
    with write(member.project):
        done = Referral.objects.filter(item=target, kind=kind, user=member.user, created__gte=dispute.created)
        if done.exists() and not queue.waiting(member.project).filter(pk=dispute.pk).exists():
            return
        queue.claim(member, dispute)
        item = Item.objects.get(pk=target)
        _refer(member, item, kind, reason)
        if action == "exclude":
            holds.set_hold(item, Hold.EXCLUDED, "ambiguous")
        else:
            finals.send_back(item)
        queue.release(member.project, member.user)


def reopen(member: Member, item: Item, reason: str) -> None:
    """Put a decided item back in the queue, with the same two labels. The next decision supersedes the last."""
    with write(member.project):
        item.refresh_from_db()
        decided = item.disputes.filter(round=item.round, state=Dispute.State.DECIDED).order_by("-pk").first()
        if item.pk in access.veiled(member) or not decided:
            raise Conflict("This item has no decision to reopen. Send it back for fresh labels in its place.")
        if item.stage == Stage.FINAL:
            _refer(member, item, Referral.Kind.REOPENED, reason)
            labels = finals.labels_of(item)
            finals.unsettle(item)
            finals.open_dispute(item, differences(labels[0].answer, labels[1].answer) or decided.fields, labels)


def recent(member: Member) -> list[Decision]:
    own = Decision.objects.filter(
        adjudicator=member.user, dispute__project=member.project, dispute__item__stage="final", dispute__item__hold=""
    )
    return list(own.select_related("dispute__item").order_by("-pk")[:10])
