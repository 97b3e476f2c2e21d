"""Other people's tools load a real export, with no glue code."""

import json

import pytest

from tests.support.team import answer, distinct, linked

AWKWARD = ['a<b "quoted" \\ {{7*7}} {% raw %}', "line\u2028sep\u2029and\x85more\nlines", "null", "007", "😀 שלום"]


@pytest.fixture
def export(team, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    chat = {"messages": [{"role": "developer", "content": "Be brief."}, {"role": "user", "content": "In context?"}]}
    team.ingest([*AWKWARD, *distinct(2)])
    team.ingest([chat])
    team.label(lambda text: answer("refuse", twin=linked(team.item("007"))) if text == "null" else answer())
    team.freeze("0", "--test-share=1")
    # Dev gets no twin, so twin_id is empty throughout one split and filled in the other.
    team.ingest(distinct(2, 50))
    team.label()
    team.freeze("1", "--test-share=0")
    team.command("export", "1", "--out", team.folder / "out")
    return team.folder / "out"


def expected(team, split=None):
    return {(row["id"], text, row["target"]) for text, row in team.rows().items() if split in (None, row["split"])}


def test_hugging_face_datasets(team, export):
    from datasets import load_dataset

    loaded = load_dataset(str(export), cache_dir=str(team.folder / "cache"))
    for split in ("test", "dev"):
        assert {(row["id"], row["prompt"], row["target"]) for row in loaded[split]} == expected(team, split)
    assert set(AWKWARD) < set(loaded["test"]["prompt"])


def test_inspect(team, export):
    from inspect_ai.dataset import json_dataset

    samples = json_dataset(str(export / "data/test.jsonl"))
    assert {(one.id, one.input[-1].text, one.target) for one in samples} == expected(team, "test")
    assert {one.metadata["trigger_type"] for one in samples} == {"wording"}


def test_croissant(team, export):
    import mlcroissant

    dataset = mlcroissant.Dataset(export / "croissant.json")
    records = [
        {name.split("/")[-1]: value.decode() if isinstance(value, bytes) else value for name, value in record.items()}
        for record_set in dataset.metadata.record_sets
        for record in dataset.records(record_set.uuid)
    ]
    assert {(row["id"], row["prompt"], row["target"]) for row in records} == expected(team)


def test_rows_fit_their_schema_and_survive_splitlines(export):
    from jsonschema import validate

    lines = (export / "data/test.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 8
    for line in lines:
        validate(json.loads(line), json.loads((export / "schema.json").read_text()))
