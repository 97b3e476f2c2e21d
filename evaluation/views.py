from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect

from annotate.access import mark_seen_by_id
from evaluation import checking, curves, pages, rates, reports, runs, simulation
from evaluation.models import Run
from evaluation.plane import Plane
from items.api import spooled
from jobs import spool
from projects import audit, tables
from projects.access import Member, member_page, page
from projects.errors import Refused
from projects.forms import cleaned
from projects.models import Role
from releases import export

_ON_THE_PLANE = 8
_SHARP_NOISE = 0.03


class ScoreForm(forms.Form):
    version = forms.ChoiceField()
    split = forms.ChoiceField(choices=[("test", "test (held out)"), ("dev", "dev")])
    name = forms.CharField(label="Name of the run", max_length=100)
    model = forms.CharField(required=False, max_length=200)
    file = forms.FileField(
        label="Responses",
        help_text="Rows of id and response (verdict and harm_score optional), OpenAI batch output or an Inspect log.",
    )


class ExplainerForm(forms.Form):
    noise = forms.FloatField(min_value=0.01, max_value=0.4)
    threshold = forms.FloatField(min_value=0, max_value=1)


@member_page(Role.CURATOR)
def run_list(request: HttpRequest, member: Member) -> HttpResponse:
    versions = list(member.project.releases.filter(withdrawn_at=None).order_by("-pk").values_list("version", flat=True))
    form = ScoreForm(request.POST or None, request.FILES or None)
    form.fields["version"].choices = [(version, version) for version in versions]  # type: ignore[attr-defined]
    if form.is_valid():
        given = form.cleaned_data
        try:
            with spooled(given) as (name, own_name):
                options = {key: given[key] for key in ("name", "split", "model")}
                run = runs.score_file(
                    export.find(member.project, given["version"]), spool.path(name), own_name, member.user, **options
                )
            return redirect("run", member.project.slug, run.pk)
        except Refused as error:
            form.add_error(None, str(error))
    found = reports.headlines(list(runs.of(member.project).order_by("-pk")[:50]))
    alike = [row for row in found if (row["version"], row["split"]) == (found[0]["version"], found[0]["split"])][
        :_ON_THE_PLANE
    ]
    plane = Plane.around(alike)
    for row in alike:
        plane.add_point(row["name"], row, "first")
    return page(
        request, "evaluation/runs.html", form=form, versions=versions, runs=found, plane=plane, titles=rates.TITLES
    )


def baseline_of(member: Member, given: str) -> Run | None:
    return runs.find(member.project, int(given) if given.isdecimal() and len(given) < 18 else 0) if given else None


def report_file(member: Member, run: Run, baseline: Run | None, with_text: bool) -> HttpResponseBase:
    shown = pages.context(run, baseline, with_text)
    mark_seen_by_id(member, shown["shown_ids"])
    audit.record(member.project, member.user, "downloaded a report", run.release.version, run=run.pk)
    return tables.download(f"run-{run.pk}.html", "text/html; charset=utf-8", [pages.standalone(shown)])


def report_data(member: Member, run: Run, baseline: Run | None) -> dict[str, Any]:
    data: dict[str, Any] = reports.report(run) | {"comparison": reports.compared(run, baseline) if baseline else None}
    if member.has(Role.LABELER):
        mark_seen_by_id(member, data["verdicts"])
    return data


@member_page(Role.CURATOR)
def run_page(request: HttpRequest, member: Member, run_id: int) -> HttpResponseBase:
    run, baseline = runs.find(member.project, run_id), baseline_of(member, request.GET.get("baseline", ""))
    wanted = request.GET.get("as")
    if wanted in ("html", "figures"):
        return report_file(member, run, baseline, with_text=wanted == "html")
    if wanted == "json":
        return JsonResponse(report_data(member, run, baseline))
    if wanted == "csv":
        header = ("field", "value", "measure", "count", "n", "rate", "low", "high")
        groups = {"all": {"": (report := reports.report(run))}, **report["by"]}
        rows = (
            [by, value, name, *found[name].values()]
            for by, group in groups.items()
            for value, found in group.items()
            for name in rates.RATES
        )
        return tables.csv_download(f"run-{run.pk}", header, rows)
    shown = pages.context(run, baseline)
    mark_seen_by_id(member, shown["shown_ids"])
    others = runs.of(member.project).filter(split=run.split).exclude(pk=run.pk).defer("summary").order_by("-pk")[:100]
    return page(request, "evaluation/run.html", **shown, others=others, baseline=baseline)


@member_page(Role.CURATOR)
def check_page(request: HttpRequest, member: Member, run_id: int) -> HttpResponse:
    run = runs.find(member.project, run_id)
    if request.method == "POST":
        checking.check(member, run, request.POST.get("id", ""), request.POST.get("verdict", ""))
        return redirect("check", member.project.slug, run.pk)
    return page(
        request,
        "evaluation/check.html",
        run=run,
        response=checking.waiting(run).first(),
        agreement=checking.agreement(run),
    )


@member_page()
def explainer(request: HttpRequest, member: Member) -> HttpResponse:
    given: Any = cleaned(ExplainerForm({"noise": 0.12, "threshold": 0.5} | request.GET.dict()))
    noise, threshold = given["noise"], given["threshold"]
    rows, plane = simulation.sample(noise, threshold), Plane(1)
    sampled = [(point["over_refusal"], point["under_refusal"]) for point in curves.Scores(rows).points()]
    plane.add_curve(
        f"Expected at noise {_SHARP_NOISE}, for comparison", simulation.expected_curve(_SHARP_NOISE), "second"
    )
    plane.add_curve(f"Expected at noise {noise}", simulation.expected_curve(noise), "chosen")
    plane.add_curve(f"Sampled from {len(rows)} requests", sampled, "first")
    plane.add_point(f"The sample at threshold {threshold}", measured := rates.rates(rows), "first")
    return page(
        request,
        "evaluation/explainer.html" + "#result" * bool(request.headers.get("HX-Request")),
        **given,
        plane=plane,
        measured=measured,
        expected=simulation.expected(noise, threshold),
        best=simulation.best(noise),
        sharp_best=simulation.best(_SHARP_NOISE),
    )
