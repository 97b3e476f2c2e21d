from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from jobs.models import Job
from projects.access import Member, member_page, page
from projects.errors import Refused
from projects.models import Role
from releases import export, freeze, history
from releases.selection import REASONS, THIN


class FreezeForm(forms.Form):
    version = forms.CharField(required=False, help_text="Such as 1.0.0. A preview needs none.")
    test_share = forms.FloatField(
        initial=0.8, min_value=0, max_value=1, help_text="For families that have no split yet."
    )
    seed = forms.IntegerField(initial=0)
    exclude_like = forms.FileField(
        label="Keep out of test whatever is like this file",
        required=False,
        help_text="A training set or a public benchmark. It is not kept.",
    )
    text_field = forms.CharField(label="That file's text column", required=False)


def _screen(request: HttpRequest, member: Member, form: FreezeForm, job: Job | None = None) -> HttpResponse:
    releases = member.project.releases.order_by("-pk")
    outdated = list(history.outdated(member.project))
    return page(
        request,
        "releases/list.html",
        form=form,
        job=job,
        thin=THIN,
        reasons=REASONS,
        releases=releases,
        outdated=outdated,
    )


@member_page(Role.CURATOR)
def release_list(request: HttpRequest, member: Member) -> HttpResponse:
    form = FreezeForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            job = freeze.start_in_background(member, dry_run="freeze" not in request.POST, **form.cleaned_data)
            return redirect("freeze", member.project.slug, job.pk)
        except Refused as error:
            form.add_error(None, str(error))
    return _screen(request, member, form)


@member_page(Role.CURATOR)
def freeze_page(request: HttpRequest, member: Member, job_id: int) -> HttpResponse:
    """Wait for a freeze or its preview, and show the result above the form."""
    job = freeze.find_job(member, job_id)
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={} if job.state in Job.LIVE else {"HX-Refresh": "true"})
    return _screen(
        request,
        member,
        FreezeForm(
            initial={"version": job.args["version"] * job.args["dry_run"], **job.args["rule"], "exclude_like": None}
        ),
        job,
    )


@member_page(Role.CURATOR)
def release_page(request: HttpRequest, member: Member, version: str) -> HttpResponse:
    release = export.find(member.project, version, even_if_withdrawn=True)
    if request.method == "POST":
        history.withdraw(release, request.POST.get("reason", ""), member.user)
        messages.success(
            request, f"Version {version} is withdrawn. Redact or exclude the item, then freeze a successor."
        )
        return redirect("release", member.project.slug, version)
    manifest = None if release.withdrawn_at else export.manifest(release)
    others = member.project.releases.filter(withdrawn_at=None).exclude(pk=release.pk).order_by("-pk")
    return page(
        request,
        "releases/release.html",
        release=release,
        manifest=manifest,
        outdated=release in history.outdated(member.project),
        others=others,
        reasons=REASONS,
    )


@member_page(Role.CURATOR)
def download(request: HttpRequest, member: Member, version: str) -> HttpResponseBase:
    return export.download(member, version, request.GET.get("split", ""))


@member_page(Role.CURATOR)
def diff_page(request: HttpRequest, member: Member, version: str) -> HttpResponse:
    old, new = export.find(member.project, request.GET.get("from", "")), export.find(member.project, version)
    if not request.headers.get("HX-Request"):
        # Reading two large releases takes seconds, so the page comes first.
        return page(request, "releases/diff.html", old=old, new=new)
    diff = history.diff_for(member, old, new)
    sections = [(name, diff[name]) for name in ("relabelled", "reworded", "added", "removed")]
    return page(request, "releases/diff.html#changes", sections=sections)
