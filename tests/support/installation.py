"""A real installation: the `twinset` command, its server and its workers, each in a process of its own."""

import atexit
import http.client
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import psycopg

from tests.support.servers import create_database, free_port, wait_until

COMMAND = os.environ.get("TWINSET_COMMAND") or str(Path(sys.executable).with_name("twinset"))
_NOT_INHERITED = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")


class Installation:
    def __init__(self, folder, postgres=None, **environment):
        folder.mkdir(exist_ok=True)
        self.folder, self.home, self.port = folder, folder / "home", free_port()
        self.url, self.log, self._processes = f"http://127.0.0.1:{self.port}", folder / "log", []
        inherited = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        self.environment = inherited | {"TWINSET_HOME": str(self.home)} | environment
        if postgres := os.environ.get("TWINSET_TEST_POSTGRES") if postgres is None else postgres:
            self.environment["DATABASE_URL"] = create_database(postgres)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()
        if self.log.exists() and "Traceback" in self.log.read_text():
            print(self.log.read_text()[-6000:])

    def run(self, *words, status=0, **options):
        """Return the finished process or, with --json, its result."""
        command = [COMMAND, *map(str, words)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True, **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return json.loads(done.stdout) if "--json" in words and not status else done

    def start(self, *words, program=COMMAND, **options):
        with self.log.open("a") as log:
            command = [program, *map(str, words)]
            process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log, **options
            )
        self._processes.append(process)
        return process

    def serve(self, *words, **options):
        return self.wait_for(self.start(*(words or ["serve"]), "--port", self.port, **options))

    def wait_for(self, server):
        def ready():
            assert server.poll() is None, self.log.read_text()
            with suppress(OSError):
                return self.request("GET", "/healthz")[0] == 200

        wait_until(ready, "the server", 600)
        return server

    def links(self):
        return re.findall(r"(\S+)\s+(http\S+/join/\S+)", self.log.read_text())

    def request(self, method, path, data=None, token=""):
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Token {token}"} if token else {})
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, None if data is None else json.dumps(data), headers)
            response = connection.getresponse()
            content = response.read()
        return response.status, json.loads(content) if response.getheader(
            "Content-Type"
        ) == "application/json" else content

    def api(self, token, method, path, data=None):
        status, content = self.request(
            method, f"/api/v1{path}" if path[0] == "/" else f"/api/v1/projects/p/{path}", data, token
        )
        assert status < 300, (status, content)
        return content

    def create(self, **cast):
        """Create the project `p`, and return each person's token. One process does it, to save on start-ups."""
        self._copy_empty_database()
        script = (
            "import json; from projects import commands, people as p\n"
            "commands.install(); project = p.create_project('p')\n"
            f"for name, roles in {cast!r}.items(): p.grant(project, p.ensure_user(name), roles.split(), None)\n"
            f"print(json.dumps({{name: p.issue_token(p.find_user(name)) for name in {list(cast)!r}}}))"
        )
        return json.loads(self.shell(script))

    def _copy_empty_database(self):
        """Migrating takes seconds, so it is done once for each database server."""
        url = self.environment.get("DATABASE_URL", "")
        server, _, name = url.rpartition("/")
        if url and server != os.environ.get("TWINSET_TEST_POSTGRES"):
            return
        empty = _empty(server)
        if url:
            with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
                admin.execute(f"DROP DATABASE {name}")
                admin.execute(f"CREATE DATABASE {name} TEMPLATE {empty.environment['DATABASE_URL'].rpartition('/')[2]}")
        else:
            shutil.copytree(empty.home, self.home)

    def shell(self, script):
        return self.run("shell", "--no-imports", "-c", f"exec({script!r}, {{}})").stdout

    def write(self, texts, name="requests.jsonl"):
        rows = ({"id": f"s{n}", "text": text} if isinstance(text, str) else text for n, text in enumerate(texts))
        with (self.folder / name).open("w") as file:
            file.writelines(json.dumps(row) + "\n" for row in rows)
        return self.folder / name

    def ingest(self, texts):
        return self.run(
            "ingest", self.write(texts), "--project=p", "--deid=external", "--method-note=Invented.", "--json"
        )

    def query(self, sql):
        url = self.environment.get("DATABASE_URL")
        with closing(psycopg.connect(url) if url else sqlite3.connect(self.home / "twinset.sqlite3", 20)) as database:
            return database.execute(sql).fetchall()

    def count(self, rows):
        return self.query(f"SELECT COUNT(*) FROM {rows}")[0][0]


@cache
def _empty(server):
    made = Installation(Path(tempfile.mkdtemp(prefix="twinset-empty-")), server)
    atexit.register(shutil.rmtree, made.folder)
    made.run("project", "list")
    return made
