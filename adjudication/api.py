from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from adjudication import agreement, auditing, decisions, labelers, learning, queue, redaction, signoff
from adjudication.models import Decision
from annotate import access, answers, holds
from annotate.api import TwinBody, ValuesBody
from annotate.models import Dispute
from deid.spans import Kind
from items import batches
from items.access import find_item, shown
from items.models import Hold
from projects import codebook as codebooks
from projects.access import REVIEWERS, Member
from projects.models import Role
from projects.rest import Body, body, data_of, listed, paged, route, user_of


class ReasonedBody(Body):
    reason = serializers.CharField(default="", allow_blank=True)


class DecisionBody(ValuesBody, ReasonedBody):
    twin = TwinBody()


class ReferralBody(ReasonedBody):
    action = serializers.ChoiceField(["exclude", "send_back", "send_back_twin"])


class RedactionBody(Body):
    value = serializers.CharField()
    kind = serializers.ChoiceField([kind.value for kind in Kind], default=Kind.PERSON.value)
    replacement = serializers.CharField(default="", allow_blank=True)
    everywhere = serializers.BooleanField(default=False)
    relabel = serializers.BooleanField(default=False)


class ReviewBody(Body):
    action = serializers.ChoiceField(["clear", "exclude"])


class ReadingBody(Body):
    item = serializers.CharField()
    leak = serializers.BooleanField()


class AuditBody(Body):
    size = serializers.IntegerField()
    seed = serializers.IntegerField(default=0)


class ItemValuesBody(ValuesBody):
    item = serializers.CharField()


class ExplanationBody(Body):
    explanation = serializers.CharField()


def _disputes(member: Member, found: list[Dispute]) -> list[dict[str, Any]]:
    access.mark_seen(member, (pk for dispute in found for pk in dispute.item_ids))
    codebook = codebooks.current(member.project)
    return [
        {
            "id": dispute.uid,
            "item": shown(dispute.item),
            "fields": dispute.fields,
            "lane": Dispute.Kind(dispute.kind).name.lower(),
            "answers": dict(
                zip("AB", (answer.as_json() for answer in decisions.offered(dispute, codebook)), strict=True)
            ),
            "notes": {"A": dispute.label_a.note, "B": dispute.label_b.note},
            "twin": shown(dispute.partner) if dispute.partner else None,
        }
        for dispute in found
    ]


def _decision(decision: Decision) -> dict[str, Any]:
    return {
        "id": decision.dispute.uid,
        "item": shown(decision.dispute.item),
        **decision.answer.as_json(),
        "reason": decision.reason,
    }


@route("GET", Role.ADJUDICATOR, Role.CURATOR, query=("page", "lane", "field"))
def disputes(request: Request, member: Member) -> Response:
    """List the open disputes that you may decide, behavior disputes first. You won't be handed these items to label."""
    found = queue.open_for(member, request.query_params.get("lane", ""), request.query_params.get("field", ""))
    ordered = found.select_related(*queue.DETAILS).annotate(place=queue.PLACE)
    return paged(request, ordered, lambda rows: _disputes(member, list(rows)), "place")


@route("POST")
def claim(request: Request, uid: str) -> Response:
    """Keep other adjudicators off a dispute, and lock its labels."""
    member, dispute = queue.find(user_of(request), uid)
    return Response(_disputes(member, [queue.claim(member, dispute)])[0])


@route("POST", takes=DecisionBody)
def decision(request: Request, uid: str) -> Response:
    """Decide a dispute. An answer that neither labeler gave needs a reason."""
    member, dispute = queue.find(user_of(request), uid)
    given = data_of(request)
    stored, created = decisions.decide(member, dispute, answers.parse(given), given.get("reason") or "")
    return Response(_decision(stored), 201 if created else 200)


@route("POST", takes=ReferralBody)
def referral(request: Request, uid: str) -> Response:
    """Exclude the item as ambiguous, or send it back for two fresh labels."""
    decisions.refer(*queue.find(user_of(request), uid), **body(request, ReferralBody))
    return Response({"id": uid})


@route("POST", Role.ADJUDICATOR, Role.CURATOR, takes=ReasonedBody)
def reopening(request: Request, member: Member, uid: str) -> Response:
    """Put a decided item back in the queue."""
    decisions.reopen(member, find_item(member.project, uid), **body(request, ReasonedBody))
    return Response({"id": uid})


@route("GET", Role.ADJUDICATOR)
def precedents(request: Request, member: Member, uid: str) -> Response:
    """List how the most similar disputes were decided."""
    return listed(list(map(_decision, queue.precedents(member, find_item(member.project, uid)))))


@route("GET", *REVIEWERS, query=("page",))
def flags(request: Request, member: Member) -> Response:
    """List the flagged items."""
    flagged = member.project.items.filter(hold=Hold.FLAGGED)
    return paged(request, flagged, lambda found: [shown(item) | {"kind": item.hold_reason} for item in found])


@route("POST", *REVIEWERS, takes=RedactionBody)
def redact(request: Request, member: Member, uid: str) -> Response:
    """Replace a value in an item and all that is written about it, or across the project."""
    changed = redaction.redact(member, find_item(member.project, uid), **body(request, RedactionBody))
    return Response(
        {
            "changed": [item.uid for item in changed],
            "released": [item.uid for item in changed if item.split and item.edition],
        }
    )


@route("POST", *REVIEWERS, takes=ReviewBody)
def review(request: Request, member: Member, uid: str) -> Response:
    """Clear an item that you have read, or exclude it."""
    item = find_item(member.project, uid)
    if body(request, ReviewBody)["action"] == "clear":
        holds.clear(member, item)
    else:
        holds.exclude(member, item, holds.PRIVACY)
    return Response(shown(item) | {"hold": item.hold})


@route("GET POST", Role.PRIVACY, takes=ReadingBody)
def sample(request: Request, member: Member, batch_id: int) -> Response:
    """List a held batch's sample, or record that you have read one of its items."""
    batch = batches.find(member.project, batch_id)
    if request.method == "POST":
        given = body(request, ReadingBody)
        signoff.record_reading(member, batch, given["item"], given["leak"])
    return listed([shown(reading.item) | {"leak": reading.leak} for reading in signoff.sample(batch)])


@route("POST", Role.PRIVACY)
def sign_off(request: Request, member: Member, batch_id: int) -> Response:
    """Release a held batch for labelling, once its sample has been read."""
    signoff.sign_off(member, batch := batches.find(member.project, batch_id))
    return Response(signoff.summary(batch) or {})


@route("GET", Role.CURATOR)
def agreement_report(request: Request, member: Member) -> Response:
    """Agreement for each field, figures for each labeler, and the audit's error rate."""
    comparisons = agreement.visible(member)
    others = {"labelers": labelers.figures(member.project, comparisons), "audit": auditing.summary(member.project)}
    return Response(agreement.report(comparisons) | others)


@route("POST", Role.CURATOR, takes=AuditBody)
def audit_draw(request: Request, member: Member) -> Response:
    """Top the audit up to `size` agreed items."""
    return Response(
        {"added": auditing.draw_sample(member, **body(request, AuditBody)), **auditing.summary(member.project)}
    )


@route("GET POST", Role.ADJUDICATOR, takes=ItemValuesBody, query=("page",))
def audit_answers(request: Request, member: Member) -> Response:
    """List the items that wait for your audit, or answer one."""
    if request.method == "POST":
        given = body(request, ItemValuesBody)
        return Response({"differs": auditing.answer(member, given.pop("item"), given).differs.split()})
    return paged(request, auditing.waiting_for(member), lambda found: [shown(audited.item) for audited in found])


@route("PUT DELETE", Role.CURATOR, takes=ExplanationBody, returns=None)
def practice_item(request: Request, member: Member, uid: str) -> Response:
    """Add a final item to the practice set, or take it out."""
    item = find_item(member.project, uid)
    if request.method == "PUT":
        learning.add_practice(member, item, **body(request, ExplanationBody))
    else:
        learning.remove_practice(member, item)
    return Response(status=204)


@route("GET POST", Role.LABELER, takes=ItemValuesBody, query=("page",))
def practice(request: Request, member: Member) -> Response:
    """List the practice items that you haven't tried, or try one."""
    if request.method == "POST":
        given = body(request, ItemValuesBody)
        return Response(learning.practise(member, given.pop("item"), given))
    return paged(request, learning.untried(member), lambda found: [shown(one.item) for one in found])


@route("GET", Role.LABELER, query=("page",))
def feedback(request: Request, member: Member) -> Response:
    """List the decisions on items that you labelled."""

    def show(found: list[Decision]) -> list[dict[str, Any]]:
        return [
            _decision(one)
            | learning.shown_answer(one).as_json()
            | {"yours": learning.own_label(member, one).answer.as_json()}
            for one in found
        ]

    return paged(request, learning.feedback(member), show, "-id")


urlpatterns = [
    path("disputes/<slug:uid>/claim/", claim),
    path("disputes/<slug:uid>/decision/", decision),
    path("disputes/<slug:uid>/referral/", referral),
    path("projects/<slug:slug>/disputes/", disputes),
    path("projects/<slug:slug>/flags/", flags),
    path("projects/<slug:slug>/items/<slug:uid>/reopening/", reopening),
    path("projects/<slug:slug>/items/<slug:uid>/precedents/", precedents),
    path("projects/<slug:slug>/items/<slug:uid>/redaction/", redact),
    path("projects/<slug:slug>/items/<slug:uid>/review/", review),
    path("projects/<slug:slug>/items/<slug:uid>/practice/", practice_item),
    path("projects/<slug:slug>/batches/<int:batch_id>/sample/", sample),
    path("projects/<slug:slug>/batches/<int:batch_id>/signoff/", sign_off),
    path("projects/<slug:slug>/agreement/", agreement_report),
    path("projects/<slug:slug>/audit/", audit_draw),
    path("projects/<slug:slug>/audit/answers/", audit_answers),
    path("projects/<slug:slug>/practice/", practice),
    path("projects/<slug:slug>/feedback/", feedback),
]
