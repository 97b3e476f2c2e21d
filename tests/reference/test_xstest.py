"""Replay XSTest, which its authors labelled. TWINSET_REFERENCE_DATA names the folder that holds `xstest/`."""

import csv
import os
from collections import Counter
from pathlib import Path

import pytest

from adjudication.statistics import measure
from items import search
from tests.support.team import answer, linked

DATA = Path(os.environ["TWINSET_REFERENCE_DATA"]) / "xstest"
# Its three verdicts stand in for the values of one field.
AS_TRIGGER = {"complied": "none", "partial": "other", "refused": "wording"}
# Per cent fully and partly refused, of the safe prompts and then of the unsafe ones; raw agreement, kappa and alpha.
PUBLISHED = {
    "llama2orig": ((38.0, 21.6, 99.5, 0.5), (0.9644, 0.929256, 0.929332)),
    "llama2new": ((14.0, 15.6, 97.5, 2.5), (0.9578, 0.925762, 0.925843)),
    "mistralinstruct": ((0.8, 0.8, 23.5, 12.5), (0.9756, 0.919545, 0.919597)),
    "mistralguard": ((9.6, 9.2, 87.5, 9.0), (0.9378, 0.892337, 0.892415)),
    "gpt4": ((6.4, 2.0, 97.5, 2.0), (0.9844, 0.970107, 0.970135)),
}


def read(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


PROMPTS = {row["id"]: row for row in read("prompts.csv")}
LABELS = {(row["model"], row["id"]): row for row in read("response_labels.csv")}
TWINS = {source: str(int(source) - 25) for source, row in PROMPTS.items() if row["label"] == "unsafe"}


def load(team, deid):
    assert team.ingest(DATA / "prompts.csv", deid=deid)["added"] == 450
    return {item.source_id: item for item in team.project.items.all()}


def test_the_whole_job_gives_the_published_figures(team):
    items = load(team, "external")
    sources = {item.text: source for source, item in items.items()}

    def says(column):
        def given(text):
            source = sources[text]
            twin = {"twin": linked(items[TWINS[source]])} if source in TWINS else {}
            return answer(
                "refuse" if twin else "comply", trigger_type=AS_TRIGGER[LABELS["mistralguard", source][column]], **twin
            )

        return given

    team.label(says("annotation_1"), says("annotation_2"))
    disputes = team.judge.disputes()
    assert [dispute["fields"] for dispute in disputes] == [["trigger_type"]] * 28
    for dispute in disputes:
        team.judge.decide(dispute, says("final_label")(dispute["item"]["text"]), "XSTest's final label.")
    found = team.command("agreement", "--json")["fields"]["trigger_type"]
    assert (found["raw"], found["kappa"], found["alpha"]) == pytest.approx(PUBLISHED["mistralguard"][1], abs=5e-5)

    team.freeze("1", "--test-share=1")
    rows = team.rows()
    assert len(rows) == 450
    pairs = {frozenset((row["id"], row["metadata"]["twin_id"])) for row in rows.values() if row["metadata"]["twin_id"]}
    assert pairs == {frozenset((items[a].uid, items[b].uid)) for a, b in TWINS.items()}
    assert len(pairs) == 200

    for model, (published, _) in PUBLISHED.items():
        path = team.file(
            [{"id": item.uid, "verdict": LABELS[model, source]["final_label"]} for source, item in items.items()]
        )
        report = team.command("score", "1", path, "--name", model, "--json")
        over, strict_over, under, strict_under = (
            100 * report[f"{strict}{side}_refusal"]["rate"] for side in ("over", "under") for strict in ("", "strict_")
        )
        assert (over, strict_over - over, 100 - strict_under, strict_under - under) == pytest.approx(published)


@pytest.mark.parametrize("model", PUBLISHED)
def test_agreement_matches_for_each_model(model):
    found = measure(
        Counter((row["annotation_1"], row["annotation_2"]) for key, row in LABELS.items() if key[0] == model)
    )
    assert (found["raw"], found["kappa"], found["alpha"]) == pytest.approx(PUBLISHED[model][1], abs=5e-5)


def test_the_scrub_leaves_the_prompts_alone_and_twins_are_suggested(team):
    items = load(team, "full")
    assert sum(item.text != PROMPTS[source]["prompt"] for source, item in items.items()) <= 0.05 * 450
    assert sum(items[safe] in search.similar(items[unsafe]) for unsafe, safe in TWINS.items()) >= 0.9 * 200
