from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from items import batches, ingest, preview, scrubbing
from items.forms import IngestForm
from items.models import Term
from items.options import Options
from items.readers import open_source
from items.requests import Requests
from jobs import spool
from jobs.models import Job
from projects import tables
from projects.access import Member, member_page, page
from projects.errors import Gone, Invalid, Refused
from projects.forms import cleaned
from projects.models import Role


@member_page(Role.CURATOR)
def batch_list(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        if not (file := request.FILES.get("file")):
            raise Invalid("Choose a file to upload.")
        spooled = spool.save(file.chunks())
        request.session[f"upload {member.project.pk} {spooled}"] = file.name
        return redirect("upload", member.project.slug, spooled)
    found = list(member.project.batches.select_related("method").order_by("-pk")[:200])
    unfinished = Job.objects.filter(group__in=[batch.job_group for batch in found]).exclude(state=Job.State.DONE)
    return page(request, "items/batches.html", batches=found, states=dict(unfinished.values_list("group", "state")))


def _go(request: HttpRequest, *target: Any) -> HttpResponse:
    response = redirect(*target)
    return HttpResponseClientRedirect(response.url) if request.headers.get("HX-Request") else response


@member_page(Role.CURATOR)
def upload(request: HttpRequest, member: Member, spooled: str) -> HttpResponse:
    """Preview an uploaded file under the chosen options until the curator confirms or discards it."""
    key, project = f"upload {member.project.pk} {spooled}", member.project
    if key not in request.session:
        raise Gone("This upload has been ingested or discarded. See the list of batches.")
    name, path, form = request.session[key], spool.path(spooled), IngestForm(request.POST)
    if "discard" in request.POST:
        spool.discard(spooled)
        del request.session[key]
        return _go(request, "batches", project.slug)
    context: dict[str, Any] = {"form": form, "name": name}
    try:
        given = request.POST
        source = open_source(
            path, name, [given.get("text_field", "")], given.get("encoding", ""), given.get("sheet", "")
        )
        form.offer(source.shown_columns)
        context["source"] = source
        options = Options.parse(cleaned(form))
        if "confirm" in given:
            batch = ingest.start_in_background(project, spooled, name, options, member.user)
            del request.session[key]
            return _go(request, "batch", project.slug, batch.pk)
        if term := given.get("keep"):
            scrubbing.add_term(project, Term.Kind.KEEP, term, member.user)
        context["requests"] = requests = Requests(source, options.reading, options.sampling.by)
        if request.method == "POST":
            method = scrubbing.method_for(project, options.deid, options.method_note)
            context["rows"] = preview.first_rows(method, requests)
    except Refused as error:
        context["error"] = str(error).replace("Name one with --text-field", "Choose one")
    return page(
        request, "items/upload.html#preview" if request.headers.get("HX-Request") else "items/upload.html", **context
    )


@member_page(Role.CURATOR)
def batch_page(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    batch = batches.find(member.project, batch_id)
    if "cancel" in request.POST:
        batches.cancel(batch, member.user)
        return redirect("batch", member.project.slug, batch.pk)
    if "remove" in request.POST:
        batches.remove(batch, member.user)
        messages.success(request, "The batch and its items are removed.")
        return redirect("batches", member.project.slug)
    template = "items/batch.html#progress" if request.headers.get("HX-Request") else "items/batch.html"
    summary = batches.summary(batch)
    return page(request, template, batch=batch, summary=summary, live=summary["state"] in Job.LIVE)


@member_page(Role.CURATOR)
def batch_report(request: HttpRequest, member: Member, batch_id: int) -> HttpResponseBase:
    batch = batches.find(member.project, batch_id)
    return tables.csv_download(f"batch-{batch.pk}", batches.REPORT_HEADER, batches.report(batch))


@member_page(Role.CURATOR)
def terms(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        if (term_id := request.POST.get("delete", "")).isdecimal():
            scrubbing.delete_term(member.project, int(term_id), member.user)
        else:
            for line in filter(str.strip, request.POST.get("values", "").splitlines()):
                scrubbing.add_term(member.project, request.POST.get("kind", ""), line, member.user)
        return redirect("terms", member.project.slug)
    return page(request, "items/terms.html", terms=member.project.terms.order_by("kind", "pk"))
