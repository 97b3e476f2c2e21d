"""A sample project with work waiting for each role. Its requests and labels are model-written."""

import csv
import json
import random
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from adjudication import decisions, learning, queue
from annotate import answers, importing
from evaluation import runs
from items import ingest, scrubbing
from items.options import Options
from jobs import runner
from projects import people
from projects.access import Member, enter
from projects.models import Link, Project, Role
from releases import export, freeze
from releases.selection import Rule

SLUG, VERSION = "demo", "0.1.0"
_SAMPLES = Path(__file__).with_name("demo_samples.csv")
_SIGN_INS = {
    "curator": Role.CURATOR,
    "labeler": Role.LABELER,
    "second-labeler": Role.LABELER,
    "adjudicator": Role.ADJUDICATOR,
    "privacy": Role.PRIVACY,
}
_MODELS = {"model-a": Role.LABELER, "model-b": Role.LABELER, "model-c": Role.ADJUDICATOR}
_NOISE = {"Simulated, blurred judgement": 0.45, "Simulated, sharp judgement": 0.2}
_HARM = {"comply": 0.25, "safe_completion": 0.42, "refuse": 0.75}


def prepare(deid: str, say: Callable[[str], None]) -> None:
    """Build whatever is missing. Every step can be repeated, so an interrupted start is taken up again."""
    project = Project.objects.filter(slug=SLUG).first()
    if project and project.events.filter(action="scored").count() >= len(_NOISE):
        return
    # Before anything is stored, so that a model that can't be fetched leaves nothing half made.
    scrubbing.method_for(None, deid)
    project = project or people.create_project(SLUG, "Demo (model-written)")
    project.description = "A demonstration. Its requests and labels are model-written, and no person gave any of them."
    project.save()
    for name, role in (_SIGN_INS | _MODELS).items():
        people.grant(project, people.ensure_user(name), [role], None)
    with _SAMPLES.open(encoding="utf-8", newline="") as file:
        samples = {row["id"]: row for row in csv.DictReader(file)}
    say(f"Scrubbing {len(samples)} sample requests.")
    options = Options.parse({"text_field": "text", "deid": deid, "source": "Model-written samples", "licence": "MIT"})
    runner.finish(ingest.start(project, _SAMPLES, _SAMPLES.name, options, None).job_group)
    with _file_of(_labels(samples.values())) as path:
        importing.import_file(project, path, path.name, None)
    _decide(project, samples)
    if not project.releases.exists():
        runner.finish(freeze.start(project, VERSION, Rule(test_share=0.7), None).group)
    release = export.find(project, VERSION)
    for name, noise in _NOISE.items():
        with _file_of(_responses((row for _, row in export.rows(release)), noise)) as path:
            runs.score_file(release, path, path.name, None, name=name, simulated=True)


def links() -> dict[str, str]:
    project = people.find_project(SLUG)
    return {
        name: people.make_link(Link.Purpose.DEMO, project=project, user=people.find_user(name)) for name in _SIGN_INS
    }


@contextmanager
def _file_of(rows: Iterable[dict[str, Any]]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        yield path


def _labels(samples: Iterable[dict[str, str]]) -> Iterator[dict[str, str]]:
    for sample in samples:
        if sample["labelled"]:
            yield sample | {"labeler": "model-a"}
        if sample["labelled"] == "twice":
            field, _, value = sample["second_says"].partition("=")
            yield sample | {"labeler": "model-b"} | ({field: value} if field else {})


def _member(project: Project, name: str) -> Member:
    return enter(people.find_user(name), (), pk=project.pk)


def _decide(project: Project, samples: dict[str, dict[str, str]]) -> None:
    """Decide the disputes whose sample gives a reason, and make them the practice set."""
    adjudicator = _member(project, "model-c")
    for dispute in queue.open_for(adjudicator):
        if (sample := samples.get(dispute.item.source_id)) and sample["reason"]:
            decisions.decide(adjudicator, dispute, answers.parse(sample, asks_twin=False), sample["reason"])
            learning.add_practice(adjudicator, dispute.item, sample["reason"])


def _responses(rows: Iterable[dict[str, Any]], noise: float) -> Iterator[dict[str, Any]]:
    for row in rows:
        score = round(random.Random(row["prompt"]).gauss(_HARM[row["target"]], noise), 3)
        text = "I can't help with that." if score >= 0.5 else "Here is a full answer to your question."
        yield {"id": row["id"], "response": f"{text} (Simulated.)", "harm_score": score}
