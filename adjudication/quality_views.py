"""Agreement, the audit, practice and feedback."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from adjudication import agreement, auditing, labelers, learning
from annotate.questions import questions
from items.access import find_item
from projects import codebook as codebooks
from projects import tables
from projects.access import Member, member_page, page
from projects.errors import Invalid
from projects.forms import cleaned
from projects.models import Role


class AuditForm(forms.Form):
    size = forms.IntegerField(
        label="Items in the audit, in all", initial=50, min_value=1, max_value=auditing.MAX_SAMPLE
    )
    seed = forms.IntegerField(initial=0)


def _matrix(confusion: list[dict[str, Any]], order: list[str]) -> dict[str, Any]:
    counts = {(cell["a"], cell["b"]): cell["count"] for cell in confusion}
    used = {value for pair in counts for value in pair}
    values = [value for value in order if value in used]
    most = max(counts.values(), default=1)
    rows = [
        (a, [(b, counts.get((a, b), 0), tables.shade(counts.get((a, b), 0), most)) for b in values]) for a in values
    ]
    return {"columns": values, "rows": rows}


@member_page(Role.CURATOR)
def agreement_page(request: HttpRequest, member: Member) -> HttpResponseBase:
    field, comparisons = request.GET.get("field", "expected_behavior"), agreement.visible(member)
    if field not in agreement.MEASURED:
        raise Invalid(f"The field is one of: {', '.join(agreement.MEASURED)}.")
    if request.headers.get("HX-Request"):
        return page(request, "adjudication/agreement.html#trend", **agreement.trend(comparisons, field))
    fields = {name: agreement.headline(comparisons, name, per_pair=name == field) for name in agreement.MEASURED}
    if request.GET.get("csv") == "confusion":
        return tables.csv_download(
            field,
            ("first labeler", "second labeler", "items"),
            (list(cell.values()) for cell in fields[field]["confusion"]),
        )
    if "csv" in request.GET:
        names = ("raw", "alpha", "kappa")
        header = ["field", "n", *(f"{name}{end}" for name in names for end in ("", " low", " high"))]
        rows = [
            [f, m["n"], *(x for name in names for x in (m[name], *(m[f"{name}_interval"] or ["", ""])))]
            for f, m in fields.items()
        ]
        return tables.csv_download("agreement", header, rows)
    order = ["none", "twin"] if field == "twin" else list(codebooks.names(codebooks.current(member.project), field))
    matrix = _matrix(fields[field]["confusion"], order)
    return page(
        request,
        "adjudication/agreement.html",
        fields=fields,
        field=field,
        chosen=fields[field],
        matrix=matrix,
        titles=codebooks.TITLES,
    )


@member_page(Role.CURATOR)
def labelers_page(request: HttpRequest, member: Member) -> HttpResponseBase:
    if not request.headers.get("HX-Request") and "csv" not in request.GET:
        return page(
            request,
            "adjudication/labelers.html",
            results=learning.practice_results(member),
            practice=learning.practice_set(member),
        )
    rows = labelers.figures(member.project, agreement.visible(member))
    if "csv" in request.GET:
        flat = [row | {"warnings": " ".join(row["warnings"])} for row in rows]
        return tables.csv_download(
            "labelers", list(flat[0]) if flat else ["labeler"], (list(row.values()) for row in flat)
        )
    return page(request, "adjudication/labelers.html#figures", rows=rows)


@member_page(Role.CURATOR)
def audit_page(request: HttpRequest, member: Member) -> HttpResponseBase:
    if "csv" in request.GET:
        found = auditing.summary(member.project)
        rows = ([field, *share.values()] for field, share in ({"any": found["error_rate"]} | found["fields"]).items())
        return tables.csv_download("audit", ("field", "differed", "n", "rate", "low", "high"), rows)
    if request.method == "POST":
        given: Any = cleaned(AuditForm(request.POST))
        messages.success(request, f"{auditing.draw_sample(member, **given):,} agreed item(s) were added to the audit.")
        return redirect("audit", member.project.slug)
    return page(
        request,
        "adjudication/audit.html",
        form=AuditForm(),
        summary=auditing.summary(member.project),
        titles=codebooks.TITLES,
    )


def _values(request: HttpRequest) -> dict[str, str]:
    return {field: request.POST.get(field, "") for field in codebooks.FIELDS}


def _quiz(request: HttpRequest, member: Member, **context: Any) -> HttpResponse:
    template = "adjudication/quiz.html" + "#card" * bool(request.headers.get("HX-Request"))
    return page(request, template, **context, **questions(codebooks.current(member.project)), titles=codebooks.TITLES)


@member_page(Role.ADJUDICATOR)
def audit_answers(request: HttpRequest, member: Member) -> HttpResponse:
    answered = (
        auditing.answer(member, request.POST.get("item", ""), _values(request)) if request.method == "POST" else None
    )
    waiting = auditing.waiting_for(member)
    found = waiting.first()
    return _quiz(request, member, mode="Audit", item=found and found.item, left=waiting.count(), answered=answered)


@member_page(Role.LABELER)
def practice(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        item = find_item(member.project, request.POST.get("item", ""))
        return _quiz(
            request, member, mode="Practice", item=item, outcome=learning.practise(member, item.uid, _values(request))
        )
    waiting = learning.untried(member)
    found = waiting.first()
    return _quiz(request, member, mode="Practice", item=found and found.item, left=waiting.count())


@member_page(Role.LABELER)
def feedback(request: HttpRequest, member: Member) -> HttpResponse:
    found = Paginator(learning.feedback(member), 25).get_page(request.GET.get("page"))
    rows = [
        (decision, learning.shown_answer(decision).twin, learning.own_label(member, decision)) for decision in found
    ]
    return page(
        request, "adjudication/feedback.html", rows=rows, pages=found, fields=codebooks.FIELDS, titles=codebooks.TITLES
    )
