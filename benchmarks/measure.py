"""What the benchmarks share: invented requests, a browser's requests over HTTP, and clocks."""

import http.client
import os
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from http.cookies import SimpleCookie
from itertools import accumulate
from pathlib import Path
from urllib.parse import urlencode

from tests.support.installation import Installation

Fresh = Callable[[], AbstractContextManager[Installation]]
EXTERNAL = ("--project=p", "--deid=external", "--method-note=Invented.")
_COMMON = "how do i the a to can my what is of in and for you it with that on best".split()  # noqa: SIM905


def requests(count: int, seed: int = 0) -> Iterator[str]:
    """Of 6 to 40 words, drawn by Zipf's law from a vocabulary of 30,000."""
    chance = random.Random(0)
    syllables = [first + second for first in "bcdfgklmnprstvz" for second in "aeiou"]
    words = _COMMON + ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    chance.seed(seed)
    for _ in range(count):
        yield " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(6, 40))) + "?"


def timed_command(site: Installation, *words: object) -> tuple[float, float]:
    """Return the seconds that a command takes, and the peak MiB of its largest process."""
    start, process = time.perf_counter(), site.start(*words)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, site.log.read_text()
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def peak_mib(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def spread(times: Sequence[float]) -> str:
    high = statistics.quantiles(times, n=20)[-1]
    return f"median {1000 * statistics.median(times):.0f} ms, 95th percentile {1000 * high:.0f} ms"


def seeded(site: Installation, items: int, labelled: int, labelers: int) -> dict[str, str]:
    """Fill the project `p`, and return a sign-in path for each of its people."""
    site.create(judge="adjudicator", cur="curator privacy", **{f"l{n}": "labeler" for n in range(labelers)})
    site.run("ingest", site.write(requests(items)), *EXTERNAL)
    script = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r}); from benchmarks import seed"
    return dict(map(str.split, site.shell(f"{script}; seed.fill({labelled})").splitlines()))


class Visitor:
    """One signed-in person on one kept-alive connection."""

    def __init__(self, site: Installation, link: str) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=300)
        self._cookies = SimpleCookie()
        self.send(link)
        self.card = ""

    def send(self, path: str, form: dict[str, str] | None = None, fragment: bool = False) -> tuple[float, str]:
        headers = {"Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self._cookies.items())}
        headers |= {"HX-Request": "true"} if fragment else {}
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self._cookies["csrftoken"].value
        start = time.perf_counter()
        self._connection.request("GET" if form is None else "POST", path, form and urlencode(form), headers)
        response = self._connection.getresponse()
        content = response.read().decode(errors="replace")
        seconds = time.perf_counter() - start
        assert response.status < 400, (path, response.status, content[-300:])
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        return seconds, content

    def label(self) -> float:
        """Submit the open item and receive the next, as the labelling page does."""
        self.card = self.card or self.send("/p/p/label/")[1]
        form = {
            "requester_context": "unstated",
            "trigger_type": "none",
            "expected_behavior": "comply",
            "twin_kind": "none",
        }
        seconds, self.card = self.send(re.findall(r'hx-post="([^"]+)"', self.card)[0], form, fragment=True)
        return seconds

    def suggest(self, query: str = "") -> float:
        return self.send(re.findall(r'hx-get="([^"]+)"', self.card)[0] + f"?{urlencode({'q': query})}", fragment=True)[
            0
        ]
