from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evaluation import checking, reports, runs, views
from items.api import Rows, spooled
from jobs import spool
from projects.access import Member
from projects.models import Role
from projects.rest import Body, body, listed, paged, route
from releases import export
from releases.formats import SPLITS


class NewRun(Rows):
    version = serializers.CharField()
    name = serializers.CharField()
    split = serializers.ChoiceField(SPLITS, default="test")
    model = serializers.CharField(required=False)


class CheckBody(Body):
    id = serializers.CharField()
    verdict = serializers.ChoiceField(checking.CHOICES)


@route("GET POST", Role.CURATOR, takes=NewRun, query=("page",))
def run_list(request: Request, member: Member) -> Response:
    """List the runs with their rates, or score a file or rows of responses."""
    if request.method == "GET":
        return paged(request, runs.of(member.project), reports.headlines)
    given = body(request, NewRun)
    with spooled(given) as (name, own_name):
        options = {key: given[key] for key in ("name", "split", "model", "encoding", "sheet") if key in given}
        run = runs.score_file(
            export.find(member.project, given["version"]), spool.path(name), own_name, member.user, **options
        )
    return Response(views.report_data(member, run, None), 201)


@route("GET", Role.CURATOR, query=("baseline",))
def run_report(request: Request, member: Member, run_id: int) -> Response:
    """A run's report, compared with the run whose id is `baseline`."""
    baseline = views.baseline_of(member, request.query_params.get("baseline", ""))
    return Response(views.report_data(member, runs.find(member.project, run_id), baseline))


@route("GET", Role.CURATOR, query=("baseline", "text"), returns=OpenApiTypes.BINARY)
def run_html(request: Request, member: Member, run_id: int) -> HttpResponseBase:
    """The report as one HTML file. With `text=false` it holds no request or response."""
    baseline = views.baseline_of(member, request.query_params.get("baseline", ""))
    return views.report_file(
        member, runs.find(member.project, run_id), baseline, request.query_params.get("text") != "false"
    )


@route("GET POST", Role.CURATOR, takes=CheckBody)
def checks(request: Request, member: Member, run_id: int) -> Response:
    """List the next responses to check, without their verdicts, or give yours for one."""
    run = runs.find(member.project, run_id)
    if request.method == "POST":
        given = body(request, CheckBody)
        response = checking.check(member, run, given["id"], given["verdict"])
        return Response({"id": response.uid, "verdict": response.checked, "was": response.verdict})
    return listed(
        [{"id": r.uid, "prompt": r.inclusion.item.text, "response": r.text} for r in checking.waiting(run)[:50]]
    )


urlpatterns = [
    path("projects/<slug:slug>/runs/", run_list),
    path("projects/<slug:slug>/runs/<int:run_id>/", run_report),
    path("projects/<slug:slug>/runs/<int:run_id>/html/", run_html),
    path("projects/<slug:slug>/runs/<int:run_id>/checks/", checks),
]
