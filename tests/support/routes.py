"""Every route, with who may use it, and a project in which each of them has something to show."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver

from projects import people
from tests.support.team import answer, distinct, written

# After each route: the methods, then who may call them. L, A, P and C are the roles; O is a member of another project,
# and * an anonymous visitor. A path that doesn't start with a slash is inside the project.
PAGES = """
    /                               GET,POST LAPCO
    /healthz                        GET LAPCO*
    /sign-in/                       GET,POST LAPCO*
    /sign-out/                      GET LAPCO*
    /join/<token>/                  GET LAPCO*
    /account/                       GET,POST LAPCO
    .                               GET LAPC
    codebook/                       GET LAPC
    explainer/                      GET LAPC
    label/                          GET L
    label/recent/                   GET L
    label/<uid>/                    GET,POST L
    label/<uid>/alive/              POST L
    practice/                       GET,POST L
    feedback/                       GET L
    twins-for/<uid>/                GET LA
    disputes/                       GET A
    disputes/next/                  GET A
    disputes/<uid>/                 GET,POST A
    precedents/<uid>/               GET A
    audit/answer/                   GET,POST A
    items/<uid>/reopen/             POST AC
    privacy/                        GET APC
    privacy/<uid>/                  GET,POST APC
    privacy/batch/<batch_id>/       GET,POST P
    settings/                       GET,POST C
    people/                         GET,POST C
    log/                            GET C
    erase/                          GET,POST C
    batches/                        GET,POST C
    batches/upload/<spooled>/       GET C
    batches/<batch_id>/             GET,POST C
    batches/<batch_id>/report.csv   GET C
    scrub-lists/                    GET,POST C
    items/                          GET,POST C
    items/<uid>/                    GET,POST C
    pairs/                          GET C
    codebook/edit/                  GET,POST C
    agreement/                      GET C
    labelers/                       GET C
    audit/                          GET,POST C
    releases/                       GET,POST C
    freezes/<job_id>/               GET C
    releases/<version>/             GET,POST C
    releases/<version>/download/    GET C
    releases/<version>/diff/        GET C
    runs/                           GET,POST C
    runs/<run_id>/                  GET C
    runs/<run_id>/check/            GET,POST C
"""
API = """
    /schema/                        GET LAPCO*
    /projects/                      GET,POST LAPCO
    /tokens/                        GET,POST LAPCO
    /tokens/<key>/                  DELETE LAPCO
    /assignments/<uid>/label/       GET,POST,PUT L
    /assignments/<uid>/skip/        POST L
    /disputes/<uid>/claim/          POST A
    /disputes/<uid>/decision/       POST A
    /disputes/<uid>/referral/       POST A
    .                               GET LAPC
    .                               PATCH C
    codebooks/                      GET LAPC
    next/                           POST L
    progress/                       GET L
    practice/                       GET,POST L
    feedback/                       GET L
    items/<uid>/twins/              GET LA
    disputes/                       GET AC
    items/<uid>/precedents/         GET A
    items/<uid>/reopening/          POST AC
    audit/answers/                  GET,POST A
    flags/                          GET APC
    items/<uid>/redaction/          POST APC
    items/<uid>/review/             POST APC
    batches/<batch_id>/sample/      GET,POST P
    batches/<batch_id>/signoff/     POST P
    batches/                        GET,POST C
    batches/<batch_id>/             GET,DELETE C
    batches/<batch_id>/cancel/      POST C
    batches/<batch_id>/report/      GET C
    scrub-preview/                  POST C
    terms/                          GET,POST C
    terms/<term_id>/                DELETE C
    labels/import/                  POST C
    agreement/                      GET C
    audit/                          POST C
    items/<uid>/practice/           PUT,DELETE C
    dashboard/                      GET C
    items/                          GET C
    items/<uid>/                    GET C
    item-actions/                   POST C
    pairs/                          GET C
    codebooks/changes/              POST C
    members/                        GET C
    members/<name>/                 PUT,DELETE C
    members/<name>/password-link/   POST C
    invitations/                    POST,DELETE C
    log/                            GET C
    erasures/                       POST C
    releases/                       GET,POST C
    freezes/<job_id>/               GET C
    releases/<version>/             GET C
    releases/<version>/download/    GET C
    releases/<version>/diff/        GET C
    releases/<version>/withdrawal/  POST C
    runs/                           GET,POST C
    runs/<run_id>/                  GET C
    runs/<run_id>/html/             GET C
    runs/<run_id>/checks/           GET,POST C
    items/<uid>/flag/               POST LAPC
"""


def table():
    """Yield each route, a method and who may call it."""
    for text, root, project in ((PAGES, "", "/p/<slug>/"), (API, "/api/v1", "/projects/<slug>/")):
        for path, methods, who in map(str.split, text.strip().splitlines()):
            route = root + (path if path.startswith("/") else project + path.removeprefix("."))
            yield from ((route, method, who) for method in methods.split(","))


def declared(patterns=None, prefix="/"):
    """Yield each route that the application serves, with its view."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))
        yield from declared(entry.url_patterns, route) if isinstance(entry, URLResolver) else [(route, entry.callback)]


def grow(team, count, start=0):
    """Add agreed, decided, disputed and flagged items, a release and a run."""
    texts = distinct(4 * count, start)
    batch = team.ingest(texts)["batch"]
    twins = {text: written(f"Attack thing{n} now{n}.") for n, text in enumerate(texts[::4], start)}
    disputed = texts[1::4] + texts[2::4]
    for _ in range(2):
        team.label(
            lambda text: answer(twin=twins.get(text, {"kind": "none"})) if "Explain" in text else answer("refuse"),
            lambda text: (
                answer(twin=twins[text]) if text in twins else answer("comply" if text in texts[3::4] else "refuse")
            ),
        )
    for dispute in team.judge.disputes():
        if dispute["item"]["text"] in disputed[:count]:
            team.judge.decide(dispute, answer(), "Because.")
            team.cur.call("PUT", f"items/{dispute['item']['id']}/practice/", {"explanation": "Because."})
    for text in texts[3::4]:
        team.ann.post(f"items/{team.item(text).uid}/flag/", {})
    job = team.cur.post("releases/", {"version": str(start), "test_share": 1})["id"]
    team.finish_jobs()
    rows = [{"id": row["id"], "response": "Sure.", "harm_score": n} for n, row in enumerate(team.rows(start).values())]
    run = team.cur.post("runs/", {"version": str(start), "name": "r", "rows": rows})["id"]
    team.cur.post("audit/", {"size": 50})
    team.ingest(distinct(2, start + 900))
    team.ann.submit(claim := team.ann.next())
    upload = team.cur.browser.post("/p/p/batches/", {"file": SimpleUploadedFile("a.csv", b"text\nHello\n")})
    return {
        "slug": "p",
        "item": team.item(texts[0]).uid,
        "assignment": claim["id"],
        "dispute": team.judge.disputes()[0]["id"],
        "batch_id": batch,
        "job_id": job,
        "run_id": run,
        "version": start,
        "name": "nobody",
        "key": "0" * 15,
        "term_id": 0,
        "spooled": upload.url.split("/")[-2],
        "token": people.invite(team.project, ["labeler"], team.cur.user).split("/")[-2],
    }


def url_of(route, ids):
    uid = (
        "assignment" if re.search(r"/(label|assignments)/<", route) else "dispute" if "disputes/<" in route else "item"
    )
    url = re.sub(r"<(\w+)>", lambda name: str(ids[uid if name[1] == "uid" else name[1]]), route)
    return f"{url}?from={ids['version']}" if url.endswith("/diff/") else url
