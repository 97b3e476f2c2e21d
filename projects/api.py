from typing import Any

from django.forms import model_to_dict
from django.urls import path
from knox.models import AuthToken
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from projects import people
from projects.access import Member, enter
from projects.errors import NotFound
from projects.forms import SettingsForm, cleaned
from projects.models import Project, Role
from projects.rest import Body, body, listed, route, user_of


class NewProject(Body):
    slug = serializers.CharField()
    name = serializers.CharField(default="", allow_blank=True)


class Settings(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = SettingsForm.Meta.fields


def _show(member: Member) -> dict[str, Any]:
    return {"slug": member.project.slug, "roles": sorted(member.roles), **Settings(member.project).data}


@route("GET POST", takes=NewProject)
def projects(request: Request) -> Response:
    """List your projects, or create one."""
    user = user_of(request)
    if request.method == "POST":
        created = people.create_project(**body(request, NewProject), creator=user)
        return Response(_show(enter(user, (), pk=created.pk)), 201)
    own = Project.objects.filter(memberships__user=user).distinct().order_by("slug")
    return listed([_show(enter(user, (), pk=found.pk)) for found in own])


@route("GET PATCH", takes=Settings)
def project(request: Request, member: Member) -> Response:
    """Read a project's settings or, as a curator, change some."""
    if request.method == "PATCH":
        member = enter(member.user, (Role.CURATOR,), pk=member.project.pk)
        data = model_to_dict(member.project) | body(request, Settings, partial=True)
        cleaned(form := SettingsForm(data, instance=member.project))
        form.apply(member.user)
    return Response(_show(member))


@route("GET POST")
def tokens(request: Request) -> Response:
    """List your tokens by their first characters, or issue one."""
    if request.method == "POST":
        return Response({"token": people.issue_token(user_of(request))}, 201)
    return listed([{"key": t.token_key, "created": t.created} for t in AuthToken.objects.filter(user=request.user)])


@route("DELETE", returns=None)
def token(request: Request, key: str) -> Response:
    """Revoke one of your tokens."""
    if len(key) < 8 or not people.revoke_tokens(user_of(request), key[:15]):
        raise NotFound("You have no such token.")
    return Response(status=204)


urlpatterns = [
    path("projects/", projects),
    path("projects/<slug:slug>/", project),
    path("tokens/", tokens),
    path("tokens/<slug:key>/", token),
]
