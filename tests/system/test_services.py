"""The processes of docker-compose.yml, run natively: gunicorn, Celery workers, the sweeper, PostgreSQL and Redis."""

import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
import yaml

from tests.support.installation import Installation
from tests.support.servers import Postgres, Redis, wait_until
from tests.support.team import distinct
from tests.system.test_survival import kill, label_despite
from tests.system.test_whole_job import label_all

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


def start(installation, service):
    program, *words = shlex.split(
        SERVICES[service]["command"].replace("0.0.0.0:8000", f"127.0.0.1:{installation.port}")
    )
    return installation.start(*words, program=Path(sys.executable).with_name(program))


@pytest.fixture
def stack(tmp_path):
    with Postgres() as postgres, Redis() as redis, Installation(tmp_path, postgres.url, REDIS_URL=redis.url) as site:
        site.environment["TWINSET_SCRUB_PROCESSES"] = "1"
        assert start(site, "migrate").wait() == 0
        tokens = site.create(a="labeler", b="labeler", cur="curator")
        web, workers, _ = start(site, "web"), [start(site, "worker") for _ in range(2)], start(site, "sweeper")
        site.wait_for(web)
        count = "from twinset.celery import count_workers; print(count_workers())"
        wait_until(lambda: site.shell(count).strip() == "2", "the workers")
        yield SimpleNamespace(site=site, postgres=postgres, redis=redis, tokens=tokens, workers=workers)
        web.terminate()
        web.wait()


def ingest(stack, texts):
    body = {"rows": [{"text": text} for text in texts], "deid": "patterns"}
    return stack.site.api(stack.tokens["cur"], "POST", "batches/", body)["batch"]


def done(stack, path):
    def finished():
        found = stack.site.api(stack.tokens["cur"], "GET", path)
        assert found["state"] != "failed", found
        return found["state"] == "done" and found

    return wait_until(finished, path)


def test_an_ingest_spreads_over_the_workers_and_outlives_one(stack):
    site = stack.site
    batch = ingest(stack, [f"{text} Mail vosk@corp.example." for text in distinct(9000)])
    owners = "SELECT DISTINCT split_part(owner, ' ', 2) FROM jobs_job WHERE state = 'running'"
    wait_until(lambda: len(site.query(owners)) == 2 and site.count("items_item"), "both workers to be at work")
    kill(stack.workers[0])
    assert site.count("items_item") < 9000
    assert done(stack, f"batches/{batch}/")["added"] == site.count("items_item") == 9000
    wait_until(lambda: not any((site.home / "spool").iterdir()), "the spool to empty")
    assert "vosk@" not in site.log.read_text()


def test_a_freeze_outlives_its_worker(stack):
    site = stack.site
    done(stack, f"batches/{ingest(stack, distinct(10))}/")
    for name in "ab":
        label_all(site, stack.tokens[name])
    with psycopg.connect(site.environment["DATABASE_URL"]) as blocker:
        # The freeze stops half-way through storing the release, for as long as this lock is held.
        blocker.execute("LOCK releases_inclusion")
        job = site.api(stack.tokens["cur"], "POST", "releases/", {"version": "1"})["id"]
        wait_until(
            lambda: site.count("pg_locks WHERE relation = 'releases_inclusion'::regclass AND NOT granted"), "the freeze"
        )
        [(owner,)] = site.query(f"SELECT owner FROM jobs_job WHERE id = {job}")
        kill(next(worker for worker in stack.workers if str(worker.pid) == owner.split()[1]))
    assert done(stack, f"freezes/{job}/")["result"]["items"] == site.count("releases_inclusion") == 10
    site.run("export", "1", "--project=p", "--out=out")
    site.run("verify", "out")


def test_work_goes_on_through_crashes_of_redis_and_postgresql(stack):
    site = stack.site
    done(stack, f"batches/{ingest(stack, distinct(100))}/")
    stack.redis.crash()
    assert label_despite(site, stack.tokens, lambda: (stack.postgres.crash(), stack.postgres.start())) == 200
    batch = ingest(stack, distinct(5, 100))
    assert "broker" in site.run("doctor", status=1).stderr
    stack.redis.start()
    assert done(stack, f"batches/{batch}/")["added"] == 5
