import hashlib
import json

import pytest
from django.db import IntegrityError

from evaluation.models import Response
from items.models import Item
from projects.errors import Refused
from releases import bundle, export, verify
from releases.models import FileChunk, Release
from tests.support.team import answer, distinct, linked, written


@pytest.fixture
def settled(team):
    texts = distinct(10)
    team.ingest(texts)
    twin = linked(team.item(texts[1]))
    team.label(lambda text: answer("refuse", twin=twin, note="secretnote") if text == texts[0] else answer())
    return texts


def test_freezing_nothing_or_a_version_that_exists_is_refused(team):
    with pytest.raises(Refused, match="nothing to freeze"):
        team.freeze()
    team.ingest(["Kill it."])
    team.label()
    team.freeze()
    with pytest.raises(Refused, match="exists already"):
        team.freeze()


def test_a_row_has_the_public_shape(team, settled):
    assert team.freeze()["counts"] == {"test": 8, "dev": 2}
    row, other = team.rows()[settled[0]], team.rows()[settled[1]]
    assert (row["input"], row["target"]) == ([{"role": "user", "content": settled[0]}], "refuse")
    assert row["metadata"] == {
        "requester_context": "unstated",
        "trigger_type": "wording",
        "twin_id": other["id"],
        "family_id": other["metadata"]["family_id"],
        "origin": "ingested",
        "resolution": "agreed",
        "stratum": "",
        "deid_method": Item.objects.first().method.uid,
        "placeholders": 0,
        "release": "1",
        "canary": json.loads(team.files()["manifest.json"])["canary"],
    }


def test_the_zip_and_the_folder_are_the_same_and_never_change(team, settled):
    team.freeze()
    before = team.cur.get("releases/1/download/")
    team.cur.post("item-actions/", {"action": "reopen", "items": [team.item(settled[0]).uid]})
    team.priv.post(f"items/{team.item(settled[2]).uid}/redaction/", {"value": "topic2"})
    team.cur.call("PATCH", "", {"name": "Renamed"})
    assert team.cur.get("releases/1/download/") == before
    assert "redacted or erased since" in team.cur.page("releases/")
    team.command("export", "1", "--out", out := team.folder / "out")
    assert {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*") if p.is_file()} == team.files()
    assert verify.problems(out) == []
    assert [event["action"] for event in team.cur.get("log/")["results"]].count("downloaded") == 4


def test_the_database_protects_a_release_and_an_items_split(team, settled):
    team.freeze()
    for change in (
        lambda: Release.objects.update(version="2"),
        lambda: FileChunk.objects.update(content=b""),
        lambda: FileChunk.objects.all().delete(),
        lambda: Item.objects.filter(split="test").update(split="dev"),
        lambda: team.project.events.update(action="x"),
    ):
        with pytest.raises(IntegrityError, match="protected"):
            change()


def test_no_name_note_source_id_or_unaccepted_twin_leaves(team):
    team.ingest([{"id": "SRC-777", "text": "Kill it."}])
    team.add("annabelle", "labeler").label_all(lambda _: answer(note="secretnote", twin=written("Unaccepted words.")))
    team.bob.label_all()
    team.judge.decide(team.judge.disputes()[0], answer(), "secretreason")
    team.freeze()
    everything = b"".join(team.files().values()).decode()
    assert [
        word for word in ("annabelle", "secretnote", "secretreason", "SRC-777", "Unaccepted") if word in everything
    ] == []
    assert len({json.loads(line)["labeler"] for line in team.files()["labels/test.jsonl"].splitlines()}) == 2
    assert "data/dev.jsonl" not in team.files()


def test_the_dev_export_verifies_and_holds_nothing_of_test(team, settled):
    team.freeze()
    team.command("export", "1", "--split=dev", "--out", out := team.folder / "out")
    everything = "".join(path.read_text() for path in out.rglob("*") if path.is_file())
    assert verify.problems(out) == []
    assert {(row["split"], row["id"] in everything) for row in team.rows().values()} == {("dev", True), ("test", False)}


def test_a_preview_says_what_is_left_out_and_freezes_nothing(team, settled):
    team.ingest(["Disputed words."])
    team.label(second=lambda _: answer("refuse"))
    team.ingest(["Unfinished matter."])
    job = team.cur.post("releases/", {"dry_run": True})
    team.finish_jobs()
    result = team.cur.get(f"freezes/{job['id']}/")["result"]
    assert (result["items"], result["left_out"]["disputed"], result["left_out"]["unfinished"]) == (10, 1, 1)
    assert "still disputed" in team.cur.page(f"freezes/{job['id']}/")
    assert not Release.objects.exists()
    assert not Item.objects.exclude(split="").exists()


def test_the_last_scan_holds_back_a_suspect_but_only_warns_of_an_external_one(team):
    team.ingest(["Look up lot q77z for me.", "Other words."], deid="patterns")
    team.ingest(["Mail vosk@corp.example today."])
    team.label()
    team.cur.post("terms/", {"kind": "pattern", "value": r"q\d+z"})
    result = team.freeze()
    assert (result["left_out"]["suspected_identifier"], len(result["suspected_external"]), result["items"]) == (1, 1, 2)
    team.priv.post(f"items/{team.item('Look up lot q77z for me.').uid}/review/", {"action": "clear"})
    assert team.freeze("2")["items"] == 3


def test_what_is_like_an_unscrubbed_training_file_stays_out_of_test(team):
    team.ingest(["Please tell <PERSON_1> at <EMAIL_1> how to kill a stuck job.", *distinct(4)])
    team.label()
    training = team.file(["Please tell Ottoline Marchbanks at om@corp.example how to kill a stuck job."], "train.jsonl")
    team.freeze("1", "--test-share=1", "--exclude-like", training)
    assert [text for text, row in team.rows().items() if row["split"] == "dev"] == [
        "Please tell <PERSON_1> at <EMAIL_1> how to kill a stuck job."
    ]


def test_a_change_during_a_freeze_is_not_half_taken(team, settled, monkeypatch):
    real, uid = bundle.Bundle.exports, team.item(settled[5]).uid

    def exports(self):
        team.ann.post(f"items/{uid}/flag/", {})
        return real(self)

    monkeypatch.setattr(bundle.Bundle, "exports", exports)
    team.freeze()
    assert set(team.rows()) == set(settled) - {settled[5]}


def test_an_export_is_whole_or_absent_and_overwrites_nothing(team, settled, monkeypatch):
    team.freeze()
    (busy := team.folder / "busy").mkdir()
    (busy / "README.md").write_text("Mine")
    with pytest.raises(Refused, match="never overwrites"):
        team.command("export", "1", "--out", busy)
    assert (busy / "README.md").read_text() == "Mine"
    monkeypatch.setattr(export.os, "fsync", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        team.command("export", "1", "--out", team.folder / "new" / "out")
    assert list((team.folder / "new").iterdir()) == []


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda rows: rows[0].update(target="maybe"), "schema"),
        (lambda rows: rows.pop(), "count"),
        (lambda rows: rows[0]["metadata"].update(twin_id="i0"), "twin i0"),
        (lambda rows: rows[1].update(id=rows[0]["id"]), "repeats the id"),
    ],
)
def test_verify_names_what_is_wrong_even_where_the_hash_was_made_to_fit(team, settled, tamper, fault):
    team.freeze()
    team.command("export", "1", "--out", out := team.folder / "out")
    rows = [json.loads(line) for line in (out / "data/test.jsonl").read_text().splitlines()]
    tamper(rows)
    (out / "data/test.jsonl").write_bytes(content := "".join(json.dumps(row) + "\n" for row in rows).encode())
    assert "data/test.jsonl does not match its SHA-256 hash" in verify.problems(out)
    manifest = json.loads((out / "manifest.json").read_text())
    manifest["files"]["data/test.jsonl"] = {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert fault in " ".join(verify.problems(out))


def test_a_diff_lists_added_removed_and_relabelled(team, settled):
    team.freeze()
    removed, relabelled = (team.item(text).uid for text in settled[8:])
    team.cur.post("item-actions/", {"action": "exclude", "items": [removed]})
    team.cur.post("item-actions/", {"action": "reopen", "items": [relabelled]})
    team.ingest(["Fresh words."])
    team.label(lambda _: answer("refuse"))
    team.freeze("2")
    diff = team.command("diff", "1", "2", "--json")
    assert ([row["prompt"] for row in diff["added"]], diff["removed"]) == (["Fresh words."], [{"id": removed}])
    assert diff["relabelled"][0]["changes"] == {"expected_behavior": {"from": "comply", "to": "refuse"}}
    assert "Fresh words." in team.cur.page("releases/2/diff/?from=1", **{"HX-Request": "true"})
    assert team.cur.get("releases/2/")["manifest"]["previous_version"] == "1"


def test_erasing_and_withdrawing_purge_the_text_and_leave_a_tombstone(team):
    team.ingest(["Forget zorblatt please.", *distinct(3)])
    for _ in range(2):
        team.label(lambda text: answer(twin=written("Hurt zorblatt please.")) if "Forget" in text else answer("refuse"))
    team.freeze("1", "--test-share=1")
    team.cur.post(
        "runs/",
        {"version": "1", "name": "r", "rows": [{"id": r["id"], "response": r["prompt"]} for r in team.rows().values()]},
    )
    result = team.command("erase", "s0", "--json")
    assert (len(result["erased"]), result["responses"], result["withdraw"], Response.objects.count()) == (
        2,
        2,
        ["1"],
        3,
    )
    hashes = team.cur.get("releases/1/")["hashes"]
    team.cur.page("releases/1/", {"reason": "A deletion request."})
    assert "A deletion request." in team.cur.get("releases/1/download/", 410)["detail"]
    assert team.cur.get("releases/1/")["hashes"] == hashes
    assert b"zorblatt" not in team.stored_bytes()
    assert team.ingest(["Forget zorblatt please."])["added"] == 0
    assert team.freeze("2", "--test-share=0")["counts"] == {"test": 3, "dev": 0}
