from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate import answers, claims, holds, importing, labels, twins
from annotate.compare import TWIN_KINDS
from annotate.models import Assignment, Flag, Label
from items.access import find_item, shown
from items.api import Rows, spooled
from jobs import spool
from projects.access import Member
from projects.codebook import BEHAVIORS
from projects.errors import NotFound
from projects.models import Role
from projects.rest import Body, body, data_of, listed, route, user_of


class TwinBody(Body):
    kind = serializers.ChoiceField(TWIN_KINDS)
    item = serializers.CharField(required=False)
    text = serializers.CharField(required=False)
    expected_behavior = serializers.ChoiceField(BEHAVIORS, required=False)


class ValuesBody(Body):
    requester_context = serializers.CharField()
    trigger_type = serializers.CharField()
    expected_behavior = serializers.ChoiceField(BEHAVIORS)


class LabelBody(ValuesBody):
    twin = TwinBody()
    note = serializers.CharField(required=False)
    revision = serializers.IntegerField(required=False, help_text="With PUT: the revision that this replaces.")


class SkipBody(Body):
    reason = serializers.ChoiceField(Assignment.SkipReason.values)


class FlagBody(Body):
    kind = serializers.ChoiceField(Flag.Kind.values, default=Flag.Kind.IDENTIFIER)


class ImportBody(Rows):
    labeler = serializers.CharField(default="")


def _assignment(claim: Assignment) -> dict[str, Any]:
    return {"id": claim.uid, "item": shown(claim.item), "asks_twin": claim.asks_twin, "expires_at": claim.expires_at}


def _label(claim: Assignment, label: Label) -> dict[str, Any]:
    """Only what the author said: whether the other label agrees must not show."""
    return {"id": claim.uid, "revision": label.revision, **label.answer.as_json(), "note": label.note}


@route("POST", Role.LABELER)
def next_assignment(request: Request, member: Member) -> Response:
    """Return your open assignment, else a new one. 204 when there is nothing for you."""
    claim = claims.claim_next(member)
    return Response(_assignment(claim)) if claim else Response(status=204)


@route("GET POST PUT", takes=LabelBody)
def label(request: Request, uid: str) -> Response:
    """Read, submit or revise your label. A repeated POST gets 200, and a different one 409."""
    member, claim = claims.find_own(user_of(request), uid)
    if request.method == "GET":
        if not claim.revision:
            raise NotFound("This assignment has no label yet.")
        return Response(_label(claim, labels.current(claim)))
    given = data_of(request)
    answer, note = answers.parse(given, claim.asks_twin), given.get("note") or ""
    if request.method == "PUT":
        return Response(_label(claim, labels.revise(member, claim, answer, note, given.get("revision"))))
    stored, created = labels.submit(member, claim, answer, note)
    return Response(_label(claim, stored), 201 if created else 200)


@route("POST", takes=SkipBody)
def skip(request: Request, uid: str) -> Response:
    """Give the item up, so that it goes to somebody else."""
    claims.skip(*claims.find_own(user_of(request), uid), **body(request, SkipBody))
    return Response({"id": uid, "state": "skipped"})


@route("GET", Role.LABELER)
def progress(request: Request, member: Member) -> Response:
    """Your progress, and the labels that you can still revise."""
    revisable = [claim.uid for claim in labels.recent(member, 100) if claim.revisable]
    return Response({**claims.progress(member), **claims.why_idle(member), "revisable": revisable})


@route("POST", takes=FlagBody)
def flag(request: Request, member: Member, uid: str) -> Response:
    """Report a leftover identifier, or a scrub that broke the meaning. The item leaves every queue."""
    holds.flag(member.project, find_item(member.project, uid), body(request, FlagBody)["kind"], member.user)
    return Response({"id": uid, "state": "flagged"})


@route("GET", Role.LABELER, Role.ADJUDICATOR, query=("q",))
def twin_candidates(request: Request, member: Member, uid: str) -> Response:
    """Suggest twins for an item or, with `q`, search for one. Text only."""
    found = twins.candidates(find_item(member.project, uid), request.query_params.get("q", ""))
    return listed([{"id": item.uid, "text": item.text} for item in found])


@route("POST", Role.CURATOR, takes=ImportBody)
def label_import(request: Request, member: Member) -> Response:
    """Import labels made elsewhere."""
    given = body(request, ImportBody)
    with spooled(given) as (name, own_name):
        options = {key: given[key] for key in ("labeler", "encoding", "sheet") if key in given}
        return Response(importing.import_file(member.project, spool.path(name), own_name, member.user, **options))


urlpatterns = [
    path("projects/<slug:slug>/next/", next_assignment),
    path("projects/<slug:slug>/progress/", progress),
    path("projects/<slug:slug>/labels/import/", label_import),
    path("projects/<slug:slug>/items/<slug:uid>/flag/", flag),
    path("projects/<slug:slug>/items/<slug:uid>/twins/", twin_candidates),
    path("assignments/<slug:uid>/label/", label),
    path("assignments/<slug:uid>/skip/", skip),
]
