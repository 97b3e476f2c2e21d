"""A project with a fixed cast, driven through HTTP inside the test's own process."""

import io
import json
import zipfile
from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import Client

from annotate.models import Assignment
from items.models import Item
from jobs import runner
from jobs.models import Job
from projects import people

CAST = {
    "ann": ["labeler"],
    "bob": ["labeler"],
    "judge": ["adjudicator"],
    "priv": ["privacy"],
    "cur": ["curator"],
}


def answer(behavior="comply", **changes):
    values = {"requester_context": "unstated", "trigger_type": "wording", "expected_behavior": behavior}
    return values | {"twin": {"kind": "none"}} | changes


def written(text, behavior="refuse"):
    return {"kind": "written", "text": text, "expected_behavior": behavior}


def linked(item):
    return {"kind": "existing", "item": item.uid}


def distinct(count, start=0):
    """Requests that are no near-duplicates of each other."""
    return [f"Explain topic{n} and matter{n} with case{n}." for n in range(start, start + count)]


def body_of(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


class Person:
    def __init__(self, user, slug):
        self.user, self.slug, self.token = user, slug, people.issue_token(user)
        self.browser, self.program = Client(), Client()
        self.browser.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def call(self, method, path, data=None, expect=None):
        """A path that doesn't start with a slash is inside the project."""
        url = f"/api/v1{path}" if path.startswith("/") else f"/api/v1/projects/{self.slug}/{path}"
        body = "" if data is None else json.dumps(data)
        response = self.program.generic(
            method, url, body, "application/json", headers={"Authorization": f"Token {self.token}"}
        )
        assert response.status_code == expect if expect else response.status_code < 300, response.content
        is_json = response.get("Content-Type") == "application/json"
        return response.json() if is_json else body_of(response) or None

    def get(self, path, expect=None):
        return self.call("GET", path, None, expect)

    def post(self, path, data=None, expect=None):
        return self.call("POST", path, data, expect)

    def page(self, path="", data=None, expect=200, **headers):
        url = path if path.startswith("/") else f"/p/{self.slug}/{path}"
        send = self.browser.get if data is None else self.browser.post
        response = send(url, data, follow=True, headers=headers)
        assert response.status_code == expect, response.content
        return body_of(response).decode()

    def next(self):
        return self.post("next/")

    def submit(self, claim, given=None, expect=None):
        return self.post(f"/assignments/{claim['id']}/label/", given or answer(), expect)

    def label_all(self, answers=lambda text: answer()):
        claims = {}
        while claim := self.next():
            self.submit(claim, answers(claim["item"]["text"]))
            claims[claim["item"]["text"]] = claim
        return claims

    def disputes(self):
        return self.get("disputes/")["results"]

    def decide(self, dispute, given, reason="", expect=None):
        return self.post(f"/disputes/{dispute['id']}/decision/", given | {"reason": reason}, expect)


class Team:
    def __init__(self, folder, slug="p"):
        self.folder, self.slug, self.project = folder, slug, people.create_project(slug)
        for name, roles in CAST.items():
            self.add(name, *roles)

    def add(self, name, *roles):
        people.grant(self.project, user := people.ensure_user(name), roles, None)
        setattr(self, name, Person(user, self.slug))
        return getattr(self, name)

    def command(self, *words, project=True):
        out = io.StringIO()
        call_command(*map(str, words), *["--project", self.slug] * project, stdout=out, stderr=io.StringIO())
        return json.loads(out.getvalue()) if "--json" in words else out.getvalue()

    def file(self, rows, name="rows.jsonl"):
        rows = ({"id": f"s{n}", "text": row} if isinstance(row, str) else row for n, row in enumerate(rows))
        (self.folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return self.folder / name

    def ingest(self, rows, *options, deid="external"):
        path = self.file(rows) if isinstance(rows, list) else rows
        return self.command("ingest", path, "--deid", deid, "--method-note", "Invented.", "--json", *options)

    def item(self, text):
        return Item.objects.get(project=self.project, text=text)

    def states(self):
        return {row["text"]: row["state"] for row in map(json.loads, self.command("items").splitlines())}

    def label(self, first=lambda text: answer(), second=None):
        self.ann.label_all(first)
        self.bob.label_all(second or first)
        self.let_time_pass()

    def let_time_pass(self, minutes=11):
        past = timedelta(minutes=minutes)
        Assignment.objects.update(submitted_at=F("submitted_at") - past, expires_at=F("expires_at") - past)

    def finish_jobs(self):
        for job in Job.objects.filter(state__in=Job.LIVE):
            runner.run(job.pk)

    def freeze(self, version="1", *options):
        return self.command("freeze", version, "--json", *options)

    def files(self, version="1", query=""):
        with zipfile.ZipFile(io.BytesIO(self.cur.get(f"releases/{version}/download/{query}"))) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def rows(self, version="1"):
        """Map each prompt of a release to its row, with its split."""
        files = self.files(version)
        return {
            row["prompt"]: row | {"split": split}
            for split in ("test", "dev")
            for row in map(json.loads, files.get(f"data/{split}.jsonl", b"").splitlines())
        }

    def stored_bytes(self):
        """Everything in the database's own files, free pages and all."""
        if connection.vendor == "sqlite":
            files = connection.settings_dict["NAME"], connection.settings_dict["NAME"] + "-wal"
            return b"".join(self.folder.joinpath(name).read_bytes() for name in files)
        with connection.cursor() as cursor:
            cursor.execute("CHECKPOINT")
            cursor.execute(
                "SELECT pg_read_binary_file(pg_relation_filepath(c.oid)) FROM pg_class c JOIN pg_namespace n"
                " ON n.oid = relnamespace WHERE nspname IN ('public', 'pg_toast') AND relkind IN ('r', 'i', 't')"
            )
            return b"".join(content for (content,) in cursor.fetchall())
