"""Scrub in child processes, which use every core and keep the model out of the caller's memory."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from typing import TYPE_CHECKING

from deid.errors import ModelError, ScrubError
from deid.method import Method, Mode
from deid.result import Scrubbed

if TYPE_CHECKING:
    from deid.scrubber import Scrubber

Outcome = list[Scrubbed] | ScrubError

_SHARE_CHARS = 4_000
_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


def scrub_all(method: Method, requests: Sequence[Sequence[str]], reserved: Sequence[str] = ()) -> list[Outcome]:
    """Return, for each request, its scrubbed turns or the error that failed it."""
    if method.mode is Mode.EXTERNAL:
        return [[Scrubbed(turn) for turn in turns] for turns in requests]
    shares: list[list[Sequence[str]]] = []
    size = _SHARE_CHARS
    for turns in requests:
        if size >= _SHARE_CHARS:
            shares.append([])
            size = 0
        shares[-1].append(turns)
        size += sum(map(len, turns))
    try:
        return _spread(method, shares, reserved)
    except BrokenProcessPool:
        # A child was killed, perhaps while idle. Nothing was stored, so go again.
        shut_down()
        return _spread(method, shares, reserved)


def _spread(method: Method, shares: list[list[Sequence[str]]], reserved: Sequence[str]) -> list[Outcome]:
    global _pool  # noqa: PLW0603
    with _lock:
        if _pool is None:
            cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
            size = int(os.environ.get("TWINSET_SCRUB_PROCESSES") or cores or 1)
            _pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_child)
        futures = [_pool.submit(_scrub_share, method, share, reserved) for share in shares]
    return [outcome for future in futures for outcome in future.result()]


def shut_down() -> None:
    global _pool  # noqa: PLW0603
    with _lock:
        if _pool is not None:
            _pool.shutdown(cancel_futures=True)
            _pool = None


def _start_child() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # Labelers' requests come before an ingest.
    threading.Thread(target=end_with_parent, daemon=True).start()


@lru_cache(maxsize=8)
def _scrubber(method: Method) -> "Scrubber":
    from deid.scrubber import Scrubber

    try:
        return Scrubber(method)
    except Exception as error:
        raise ModelError(f"The scrubber can't start: {error}") from error


def _scrub_share(method: Method, requests: list[Sequence[str]], reserved: Sequence[str]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for turns in requests:
        try:
            outcomes.append(_scrubber(method).scrub(turns, reserved))
        except ScrubError as error:
            outcomes.append(error)
    return outcomes
