"""Read, edit and exchange the codebook."""

import json
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect

from curation import codebooks as changing
from projects import codebook as codebooks
from projects import tables
from projects.access import Member, member_page, page
from projects.errors import Invalid, NotFound
from projects.models import Role

_FILE_BYTES = 2**20


@member_page()
def codebook_page(request: HttpRequest, member: Member) -> HttpResponseBase:
    versions = list(member.project.codebooks.order_by("version"))
    wanted = request.GET.get("version", str(versions[-1].version))
    if not (codebook := next((found for found in versions if str(found.version) == wanted), None)):
        raise NotFound("There is no such version of the codebook.")
    if "download" in request.GET:
        content = json.dumps(codebook.content, indent=2, ensure_ascii=False)
        return tables.download(f"codebook-{codebook.version}.json", "application/json", [content])
    log = [(new, codebooks.changes(old.content, new.content)) for old, new in pairwise(versions)]
    sections = [(codebooks.TITLES[field], codebook.content[field]) for field in codebooks.FIELDS]
    return page(request, "curation/codebook.html", codebook=codebook, sections=sections, log=log[::-1])


def _from_form(given: QueryDict) -> dict[str, Any]:
    content = {}
    for field in codebooks.FIELDS:
        columns = (given.getlist(f"{field}.{name}") for name in ("place", "key", "name", "definition", "examples"))
        rows = sorted(zip(*columns, strict=False), key=lambda row: int(row[0]) if row[0].isdecimal() else 999)
        values = [
            {
                "key": key.strip(),
                "name": name.strip(),
                "definition": definition.strip(),
                "examples": [line.strip() for line in examples.splitlines() if line.strip()],
                "retired": key in given.getlist(f"{field}.retired"),
            }
            for _, key, name, definition, examples in rows
            if key or name or definition
        ]
        content[field] = {
            "question": given.get(f"{field}.question", ""),
            "rule": given.get(f"{field}.rule", ""),
            "values": values,
        }
    return content


def _from_json(data: bytes | str) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"A codebook file is JSON of up to 1 MiB, as this page downloads it ({error}).") from None


@member_page(Role.CURATOR)
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    """Edit or upload, see what the change affects, then save it as the next version."""
    current, given, error = codebooks.current(member.project), request.POST, ""
    base = int(text) if (text := given.get("base", "")).isdecimal() else current.version
    shown: Any = current.content
    if "save" in given:
        plans = {name.removeprefix("plan."): str(given[name]) for name in given if name.startswith("plan.")}
        saved = changing.change(member, base, _from_json(given.get("content", "")), given.get("summary", ""), plans)
        messages.success(request, f"The codebook is at version {saved.version}.")
        return redirect("codebook", member.project.slug)
    if request.method == "POST":
        try:
            if file := request.FILES.get("file"):
                content = changing.completed(current.content, _from_json(file.read(_FILE_BYTES)))
            else:
                content = changing.completed(current.content, shown := _from_form(given))
            changes, impact = (
                codebooks.changes(current.content, content),
                changing.impact(member, current.content, content),
            )
            return page(
                request,
                "curation/codebook_change.html",
                base=base,
                content=json.dumps(content),
                changes=changes,
                impact=impact,
            )
        except Invalid as refused:
            error = str(refused)
    sections = [
        (field, codebooks.TITLES[field], shown[field], codebooks.names(current, field)) for field in codebooks.FIELDS
    ]
    return page(request, "curation/codebook_edit.html", base=base, sections=sections, error=error)
