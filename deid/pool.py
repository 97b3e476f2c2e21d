"""Scrub in child processes, which use every core and keep the model out of the caller's memory."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

from deid.errors import ModelError, ScrubError
from deid.method import Method, Mode
from deid.result import Scrubbed

if TYPE_CHECKING:
    from deid.scrubber import Scrubber

T = TypeVar("T")
Requests = Sequence[Sequence[str]]
Outcome = list[Scrubbed] | ScrubError

_SHARE_CHARS = 4_000
_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


def scrub_all(method: Method, requests: Requests, reserved: Sequence[str] = ()) -> list[Outcome]:
    """Return, for each request, its scrubbed turns or the error that failed it."""
    if method.mode is Mode.EXTERNAL:
        return [[Scrubbed(turn) for turn in turns] for turns in requests]
    return _in_children(partial(_scrub_share, method, reserved), requests, _SHARE_CHARS)


def scan_all(method: Method, requests: Requests) -> list[bool]:
    """Return, for each request, whether the patterns suspect an identifier in it."""
    return _in_children(partial(_scan_share, method), requests, 25 * _SHARE_CHARS)


def _in_children(work: Callable[[Requests], list[T]], requests: Requests, share_chars: int) -> list[T]:
    shares: list[list[Sequence[str]]] = []
    size = share_chars
    for turns in requests:
        if size >= share_chars:
            shares.append([])
            size = 0
        shares[-1].append(turns)
        size += sum(map(len, turns))
    try:
        return _spread(work, shares)
    except BrokenProcessPool:
        # A child was killed, perhaps while idle. Nothing was stored, so go again.
        shut_down()
        return _spread(work, shares)


def _spread(work: Callable[[Requests], list[T]], shares: Sequence[Requests]) -> list[T]:
    global _pool
    with _lock:
        if _pool is None and shares:
            cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
            size = int(os.environ.get("TWINSET_SCRUB_PROCESSES") or cores or 1)
            _pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_child)
        futures = [_pool.submit(work, share) for share in shares] if _pool else []
    return [outcome for future in futures for outcome in future.result()]


def shut_down() -> None:
    global _pool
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


def _scan_share(method: Method, requests: Requests) -> list[bool]:
    return list(map(_scrubber(method).suspects, requests))


def _scrub_share(method: Method, reserved: Sequence[str], requests: Requests) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for turns in requests:
        try:
            outcomes.append(_scrubber(method).scrub(turns, reserved))
        except ScrubError as error:
            outcomes.append(error)
    return outcomes
