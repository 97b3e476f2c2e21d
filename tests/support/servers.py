"""Throwaway PostgreSQL and Redis servers on loopback. As a program, it runs a command beside a PostgreSQL."""

import glob
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psycopg


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return found


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


def _program(name):
    found = shutil.which(name) or max(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)
    return found or sys.exit(f"{name} is not installed. On Debian: apt-get install postgresql redis-server")


def create_database(server):
    name = f"twinset_{secrets.token_hex(4)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


class Postgres:
    def __init__(self, durable=True):
        self.folder, self.port = tempfile.mkdtemp(prefix="twinset-pg-"), free_port()
        self.url = f"postgres://twinset@127.0.0.1:{self.port}"
        self._options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={'on' if durable else 'off'}"
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)

    def _run(self, program, *words):
        command = [_program(program), "-D", f"{self.folder}/data", *words]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-o", self._options, "-l", f"{self.folder}/log")

    def crash(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def __enter__(self):
        self._run("initdb", "-U", "twinset", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)


class Redis:
    """It saves nothing, so a restart is also a flush."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: listening(self.port), "Redis")

    def crash(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()


if __name__ == "__main__":
    with Postgres(durable=False) as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TWINSET_TEST_POSTGRES": postgres.url}))
