import shutil
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import connection
from django.utils.module_loading import import_string

from deid.errors import ScrubError
from deid.method import Mode
from items import scrubbing
from projects import commands, guards
from projects.errors import Refused

_LEAST_FREE_BYTES = 500 * 2**20


def _database() -> str:
    commands.install()
    if missing := guards.missing():
        raise Refused(f"these triggers are missing: {', '.join(missing)}. Run `twinset migrate`.")
    return f"{connection.display_name}, migrated, with its triggers in place"


def _broker() -> str:
    if not settings.REDIS_URL:
        return "none: the server runs the jobs itself"
    import redis

    redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2).ping()
    if not (workers := import_string(settings.JOB_WORKER_COUNTER)()):
        raise Refused("Redis answers, but no worker does. Start `twinset worker`.")
    return f"Redis, with {workers} worker(s)"


def _model() -> str:
    method = scrubbing.method_for(None, Mode.FULL)
    outcome = scrubbing.scrub_texts(method, [["yesterday zorvath kelmendi asked for help"]])[0]
    if isinstance(outcome, ScrubError) or "kelmendi" in outcome[0].text:
        raise Refused("the model loads, but missed a plain name.")
    return f"{method.record()['model']} finds names"


def _settings() -> str:
    public = settings.PUBLIC_URL.startswith("https://")
    if problems := [
        str(message.msg) for message in checks.run_checks(include_deployment_checks=public) if not message.is_silenced()
    ]:
        raise Refused(" ".join(problems))
    if shutil.disk_usage(settings.TWINSET_HOME).free < _LEAST_FREE_BYTES:
        raise Refused(f"under 500 MiB is free in {settings.TWINSET_HOME}.")
    where = f"served at {settings.PUBLIC_URL}" if public else "not set up for HTTPS, so fit for this machine only"
    return f"data in {settings.TWINSET_HOME}; {where}"


class Command(commands.Command):
    help = "Check the database, the broker, the name model and the settings."
    needs_database = False

    def arguments(self, parser: ArgumentParser) -> None:
        commands.add_json(parser)

    def run(self, **given: Any) -> None:
        results = {}
        for name, check in {"database": _database, "broker": _broker, "model": _model, "settings": _settings}.items():
            try:
                results[name] = {"ok": True, "detail": check()}
            except Exception as error:
                results[name] = {"ok": False, "detail": str(error).partition("\n")[0] or type(error).__name__}
        lines = [f"{'ok  ' if found['ok'] else 'FAIL'} {name}: {found['detail']}" for name, found in results.items()]
        self.result(given["json"], results, "\n".join(lines))
        if failed := [name for name, found in results.items() if not found["ok"]]:
            raise Refused(f"Mend: {', '.join(failed)}.")
