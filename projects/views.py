from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from knox.models import AuthToken

from projects import people
from projects.access import Member, member_page, page, signed_in
from projects.errors import Conflict, Invalid
from projects.forms import SettingsForm
from projects.models import Link, Project, Role


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Project.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is not ready.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@signed_in
def home(request: HttpRequest, user: User) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            project = people.create_project(request.POST.get("slug", "").strip(), request.POST.get("name", ""), user)
            return redirect("dashboard", project.slug)
        except (Invalid, Conflict) as refused:
            error = str(refused)
    projects = Project.objects.filter(memberships__user=user).distinct().order_by("name")
    may_create = people.may_create_projects(user)
    if len(projects) == 1 and not may_create:
        return redirect("dashboard", projects[0].slug)
    return page(
        request, "projects/home.html", 400 if error else 200, projects=projects, may_create=may_create, error=error
    )


def join(request: HttpRequest, token: str) -> HttpResponse:
    link = people.open_link(token)
    if link.purpose == Link.Purpose.DEMO and link.user:
        return _welcome(request, link.user, link)
    data = request.POST if request.method == "POST" else None
    if link.purpose == Link.Purpose.INVITE and isinstance(request.user, User):
        if data is None:
            return page(request, "projects/join.html", link=link)
        people.use_link(link, request.user)
        return _welcome(request, request.user, link)
    form: SetPasswordForm[User] | UserCreationForm[User]
    form = SetPasswordForm(link.user, data) if link.user else UserCreationForm(data)
    if not form.is_valid():
        return page(request, "projects/join.html", link=link, form=form)
    user = form.save(commit=False)
    people.use_link(link, user)
    return _welcome(request, user, link)


def _welcome(request: HttpRequest, user: User, link: Link) -> HttpResponse:
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect("dashboard", link.project.slug) if link.project else redirect("home")


@signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    action, token = request.POST.get("action"), ""
    form = PasswordChangeForm(user, request.POST if action == "password" else None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    if action == "token":
        token = people.issue_token(user)
    elif key := request.POST.get("revoke"):
        people.revoke_tokens(user, key)
        messages.success(request, "The token is revoked.")
        return redirect("account")
    tokens = AuthToken.objects.filter(user=user).order_by("created")
    return page(request, "projects/account.html", form=form, token=token, tokens=tokens)


@member_page(Role.CURATOR)
def project_settings(request: HttpRequest, member: Member) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=Project.objects.get(pk=member.project.pk))
    if form.is_valid():
        form.apply(member.user)
        messages.success(request, "The settings are saved.")
        return redirect("settings", member.project.slug)
    return page(request, "projects/settings.html", form=form)
