from typing import Any

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from jobs.models import Job
from projects.access import Member
from projects.models import Role
from projects.rest import Body, body, paged, route
from releases import export, freeze, history
from releases.models import Release


class FreezeBody(Body):
    version = serializers.CharField(default="")
    test_share = serializers.FloatField(default=0.8)
    seed = serializers.IntegerField(default=0)
    dry_run = serializers.BooleanField(default=False)
    exclude_like = serializers.FileField(required=False)
    text_field = serializers.CharField(default="")


class ReasonBody(Body):
    reason = serializers.CharField()


def _release(release: Release) -> dict[str, Any]:
    return {
        name: getattr(release, name)
        for name in ("version", "created", "counts", "hashes", "withdrawn_at", "withdrawal_reason")
    }


def _job(job: Job) -> dict[str, Any]:
    return {"id": job.pk, "state": job.state, "error": job.error, "result": job.result}


@route("GET POST", Role.CURATOR, takes=FreezeBody, query=("page",))
def releases(request: Request, member: Member) -> Response:
    """List the releases, or start a freeze or its preview. Poll `freezes/ID/` for the result."""
    if request.method == "POST":
        return Response(_job(freeze.start_in_background(member, **body(request, FreezeBody))), 202)
    return paged(request, member.project.releases.all(), lambda found: list(map(_release, found)))


@route("GET", Role.CURATOR)
def freeze_job(request: Request, member: Member, job_id: int) -> Response:
    """Read the state and the result of a freeze or preview."""
    return Response(_job(freeze.find_job(member, job_id)))


@route("GET", Role.CURATOR)
def release(request: Request, member: Member, version: str) -> Response:
    """Read a release with its manifest, or its tombstone."""
    found = export.find(member.project, version, even_if_withdrawn=True)
    return Response(_release(found) | {"manifest": None if found.withdrawn_at else export.manifest(found)})


@route("GET", Role.CURATOR, query=("split",), returns=OpenApiTypes.BINARY)
def download(request: Request, member: Member, version: str) -> StreamingHttpResponse:
    """Download the zip. Each download is logged."""
    return export.download(member, version, request.query_params.get("split", ""))


@route("GET", Role.CURATOR, query=("from",))
def diff(request: Request, member: Member, version: str) -> Response:
    """Compare with an earlier version."""
    old = export.find(member.project, request.query_params.get("from", ""))
    return Response(history.diff_for(member, old, export.find(member.project, version)))


@route("POST", Role.CURATOR, takes=ReasonBody)
def withdrawal(request: Request, member: Member, version: str) -> Response:
    """Purge the release, leaving its hashes and the reason."""
    found = export.find(member.project, version, even_if_withdrawn=True)
    history.withdraw(found, body(request, ReasonBody)["reason"], member.user)
    return Response(_release(found))


urlpatterns = [
    path("projects/<slug:slug>/releases/", releases),
    path("projects/<slug:slug>/freezes/<int:job_id>/", freeze_job),
    path("projects/<slug:slug>/releases/<str:version>/", release),
    path("projects/<slug:slug>/releases/<str:version>/download/", download),
    path("projects/<slug:slug>/releases/<str:version>/diff/", diff),
    path("projects/<slug:slug>/releases/<str:version>/withdrawal/", withdrawal),
]
