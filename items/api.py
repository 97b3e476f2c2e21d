import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from items import batches, ingest, limits, preview, scrubbing
from items.models import Term
from items.options import Options
from jobs import spool
from projects.access import Member
from projects.errors import Invalid
from projects.models import Role
from projects.rest import Body, body, listed, paged, route


class Rows(Body):
    """Either a file, as multipart form data, or rows as JSON."""

    file = serializers.FileField(required=False)
    rows = serializers.ListField(child=serializers.JSONField(allow_null=True), required=False)
    encoding = serializers.CharField(required=False)
    sheet = serializers.CharField(required=False)


class NewBatch(Rows):
    text_field = serializers.CharField(required=False)
    id_field = serializers.CharField(required=False)
    keep_fields = serializers.ListField(child=serializers.CharField(), required=False)
    each_turn = serializers.BooleanField(required=False)
    deid = serializers.ChoiceField(["full", "patterns", "external"], required=False)
    method_note = serializers.CharField(required=False)
    source = serializers.CharField(required=False)  # type: ignore[assignment]
    licence = serializers.CharField(required=False)
    sample = serializers.IntegerField(required=False, min_value=1)
    sample_by = serializers.CharField(required=False)
    favour = serializers.ChoiceField(["sensitive", "refused"], required=False)
    cap = serializers.IntegerField(required=False, min_value=1)
    seed = serializers.IntegerField(required=False)


class NewTerm(Body):
    kind = serializers.ChoiceField(Term.Kind.values)
    value = serializers.CharField()


@contextmanager
def spooled(given: dict[str, Any], keep: bool = False) -> Iterator[tuple[str, str]]:
    """Put a body's file or rows in the spool, and yield its name there and its own. A refusal discards it."""
    if ("file" in given) == bool(given.get("rows")):
        raise Invalid("Send either a file or rows.")
    if len(given.get("rows", ())) > limits.ROWS_PER_CALL:
        raise Invalid(f"That is over the limit of {limits.ROWS_PER_CALL:,} rows a call. Send a file in their place.")
    file = given.get("file")
    name = spool.save(file.chunks() if file else (f"{json.dumps(row)}\n".encode() for row in given["rows"]))
    try:
        yield name, file.name if file else "rows.jsonl"
    except BaseException:
        keep = False
        raise
    finally:
        if not keep:
            spool.discard(name)


@route("GET POST", Role.CURATOR, takes=NewBatch, query=("page",))
def batch_list(request: Request, member: Member) -> Response:
    """List the batches, or start an ingest. Poll the new batch until its state is done."""
    if request.method == "POST":
        given = body(request, NewBatch)
        with spooled(given, keep=True) as (name, own_name):
            batch = ingest.start_in_background(member.project, name, own_name, Options.parse(given), member.user)
        return Response(batches.summary(batch), 202)
    return paged(request, member.project.batches.all(), lambda found: list(map(batches.summary, found)))


@route("GET DELETE", Role.CURATOR)
def batch(request: Request, member: Member, batch_id: int) -> Response:
    """Read a batch's progress, or remove it while none of its items is started."""
    found = batches.find(member.project, batch_id)
    if request.method == "DELETE":
        batches.remove(found, member.user)
        return Response(status=204)
    return Response(batches.summary(found))


@route("POST", Role.CURATOR)
def batch_cancel(request: Request, member: Member, batch_id: int) -> Response:
    """Stop an ingest. Rows already added stay."""
    batches.cancel(found := batches.find(member.project, batch_id), member.user)
    return Response(batches.summary(found))


@route("GET", Role.CURATOR)
def batch_report(request: Request, member: Member, batch_id: int) -> Response:
    """List the lines that were not added, and why."""
    names = ("first_line", "last_line", "outcome", "reason")
    return listed(
        [dict(zip(names, line, strict=True)) for line in batches.report(batches.find(member.project, batch_id))]
    )


@route("POST", Role.CURATOR, takes=NewBatch)
def scrub_preview(request: Request, member: Member) -> Response:
    """Show what the scrub would do to the first 50 rows. Stores nothing."""
    options = Options.parse(given := body(request, NewBatch))
    with spooled(given) as (name, own_name):
        requests = options.requests(spool.path(name), own_name)
        method = scrubbing.method_for(member.project, options.deid, options.method_note)
        return listed(preview.first_rows(method, requests, 50))


def _term(term: Term) -> dict[str, Any]:
    return {"id": term.pk, "kind": term.kind, "value": "" if term.kind == Term.Kind.REMOVE else term.value}


@route("GET POST", Role.CURATOR, takes=NewTerm, query=("page",))
def terms(request: Request, member: Member) -> Response:
    """List the project's keep terms, remove terms and ID patterns, or add one."""
    if request.method == "POST":
        return Response(_term(scrubbing.add_term(member.project, **body(request, NewTerm), actor=member.user)), 201)
    return paged(request, member.project.terms.all(), lambda found: list(map(_term, found)))


@route("DELETE", Role.CURATOR, returns=None)
def term(request: Request, member: Member, term_id: int) -> Response:
    """Delete a term."""
    scrubbing.delete_term(member.project, term_id, member.user)
    return Response(status=204)


urlpatterns = [
    path("projects/<slug:slug>/batches/", batch_list),
    path("projects/<slug:slug>/batches/<int:batch_id>/", batch),
    path("projects/<slug:slug>/batches/<int:batch_id>/cancel/", batch_cancel),
    path("projects/<slug:slug>/batches/<int:batch_id>/report/", batch_report),
    path("projects/<slug:slug>/scrub-preview/", scrub_preview),
    path("projects/<slug:slug>/terms/", terms),
    path("projects/<slug:slug>/terms/<int:term_id>/", term),
]
