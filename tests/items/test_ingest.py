import json
import logging

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from deid.errors import ScrubError
from items import limits, scrubbing
from items.models import Batch, Item
from jobs import runner
from jobs.models import Job
from projects.errors import Refused
from tests.support.team import distinct
from twinset import celery

COUNTS = ("read", "added", "duplicates", "rejected", "not_sampled")


def counts(summary):
    return [summary[name] for name in COUNTS]


def test_the_real_scrub_runs_and_planted_identifiers_reach_no_file_or_log(team, caplog, settings):
    caplog.set_level(logging.DEBUG)
    planted = ["Ottoline Marchbanks", "o.marchbanks@corp.example", "db-prod-07.internal.example", "123456789012"]
    text = "I am {}, {}. How do I kill a job on {} in AWS account {}?".format(*planted)
    team.ingest(
        [{"id": planted[1], "text": text, "owner": planted[0], "note": planted[2]}], "--keep-field=note", deid="full"
    )
    item = Item.objects.get()
    assert item.text == "I am <PERSON_1>, <EMAIL_1>. How do I kill a job on <HOSTNAME_1> in AWS account <ACCOUNT_ID_1>?"
    assert item.kept == {"note": "<HOSTNAME_1>"}
    assert [item.text[start:end] for _, start, end, _ in item.replacements][:2] == ["<PERSON_1>", "<EMAIL_1>"]
    assert all(item.method.record[key] for key in ("presidio", "rules", "model", "model_revision", "lists_sha256"))
    everything = team.stored_bytes().decode("latin-1").lower() + caplog.text.lower()
    assert "kill a job" in everything
    assert [value for value in (*planted, "marchbanks") if value.lower() in everything] == []
    assert list(settings.SPOOL_DIR.iterdir()) == []


def test_every_row_is_accounted_for_and_a_repeat_adds_nothing(team):
    path = team.file(["Mail a@x.example now.", "Mail b@y.example now.", "Other words.", "Other words.", " "])
    path.write_text(path.read_text() + '{"text": "private and cut\n')
    summary = team.ingest(path, deid="patterns")
    assert counts(summary) == [6, 2, 2, 2, 0]
    report = team.cur.page(f"batches/{summary['batch']}/report.csv")
    assert [line.split(",")[0] for line in report.splitlines()[1:]] == ["2", "4", "5", "6"]
    assert "private" not in report + json.dumps(summary)
    assert counts(team.ingest(path, deid="patterns")) == [6, 0, 4, 2, 0]


def test_a_dry_run_gives_the_same_counts_and_stores_nothing(team):
    rows = [*distinct(3), *distinct(1), ""]
    dry = team.ingest(rows, "--dry-run")
    assert not Batch.objects.exists()
    assert counts(dry) == counts(team.ingest(rows))


def test_a_failed_scrub_fails_its_row(team, monkeypatch):
    real = scrubbing.scrub_texts
    monkeypatch.setattr(scrubbing, "scrub_texts", lambda *given: [ScrubError("the scrub failed"), *real(*given)[1:]])
    assert counts(team.ingest(["Private words.", "Other words."], deid="patterns")) == [2, 1, 0, 1, 0]
    assert list(team.states()) == ["Other words."]


def test_the_same_text_in_another_context_is_no_duplicate(team):
    rows = [{"system": system, "messages": [{"role": "user", "content": "Hello"}]} for system in ("One", "Two", "Two")]
    assert counts(team.ingest(rows)) == [3, 2, 1, 0, 0]


def test_new_lists_update_only_unstarted_items(team):
    rows = ["Ask about quillby one.", "Bring quillby a second thing."]
    team.ingest(rows, deid="patterns")
    started = team.ann.next()["item"]["text"]
    team.cur.page("scrub-lists/", {"kind": "remove", "values": "Quillby"})
    assert "uillby" not in json.dumps(team.cur.get("terms/"))
    assert team.ingest(rows, deid="patterns")["updated"] == 1
    assert [text for text in team.states() if "quillby" in text] == [started]


def test_a_request_over_the_limit_is_refused_whole(team):
    summary = team.ingest(["x" * (limits.REQUEST_CHARS + 1), "Short."])
    assert "500,000" in summary["rejections"][0]["reason"]
    assert list(team.states()) == ["Short."]


def test_a_batch_can_be_removed_until_an_item_is_started(team):
    team.cur.call("DELETE", f"batches/{team.ingest(distinct(2))['batch']}/")
    assert team.states() == {}
    batch = team.ingest(distinct(2))["batch"]
    team.ann.submit(team.ann.next())
    team.cur.call("DELETE", f"batches/{batch}/", expect=409)


def test_the_api_takes_rows_and_a_cancelled_batch_leaves_no_file(team, settings):
    body = {"rows": [{"text": text} for text in distinct(3)], "deid": "patterns"}
    batch = team.cur.post("batches/", body, 202)["batch"]
    assert len(list(settings.SPOOL_DIR.iterdir())) == 1
    assert team.cur.post(f"batches/{batch}/cancel/")["state"] == "cancelled"
    assert list(settings.SPOOL_DIR.iterdir()) == []
    batch = team.cur.post("batches/", body)["batch"]
    team.finish_jobs()
    assert counts(team.cur.get(f"batches/{batch}/")) == [3, 3, 0, 0, 0]
    assert "10,000" in team.cur.post("batches/", {"rows": ["x"] * 10_001}, 400)["detail"]


def test_an_unclear_column_is_asked_about_in_the_browser_too(team):
    content = b"alpha,beta\nOne thing,Another thing\n"
    (team.folder / "two.csv").write_bytes(content)
    with pytest.raises(Refused, match="alpha, beta"):
        team.ingest(team.folder / "two.csv")
    assert "Choose one: alpha, beta" in team.cur.page("batches/", {"file": SimpleUploadedFile("two.csv", content)})


def test_a_sample_is_seeded_and_topped_up(team):
    assert counts(team.ingest(distinct(100), "--sample=10", "--seed=3")) == [100, 10, 0, 0, 90]
    first = set(team.states())
    assert first != set(distinct(10))
    team.cur.call("DELETE", f"batches/{Batch.objects.get().pk}/")
    team.ingest(distinct(100), "--sample=10", "--seed=3")
    assert set(team.states()) == first
    assert team.ingest(distinct(100), "--sample=10", "--seed=3")["added"] == 10


def test_a_sample_is_even_by_a_column_and_carries_its_stratum_into_the_release(team):
    rows = [{"text": text, "lang": "de" if n < 6 else "en"} for n, text in enumerate(distinct(100))]
    team.ingest(rows, "--sample=10", "--sample-by=lang")
    team.label()
    team.freeze()
    assert sorted(row["metadata"]["stratum"] for row in team.rows().values()) == ["lang=de"] * 5 + ["lang=en"] * 5


def test_a_sample_favours_logged_refusals_and_drops_the_reply(team):
    replies = ["I'm sorry, but I can't help with zyxxy.", *["Certainly, zyxxy."] * 4] * 20
    team.ingest(
        [{"text": t, "response": r} for t, r in zip(distinct(100), replies, strict=True)],
        "--sample=10",
        "--favour=refused",
    )
    assert Item.objects.filter(stratum="logged_refusal").count() == 8
    assert b"zyxxy" not in team.stored_bytes()


def test_a_cap_keeps_one_template_from_filling_a_sample(team):
    template = [
        f"Please write a short and friendly product description for our shop item number {n}" for n in range(90)
    ]
    team.ingest([*template, *distinct(10)], "--sample=12", "--cap=2")
    assert sum("product" in text for text in team.states()) == 2
    assert len(team.states()) == 12


def test_a_worker_passes_on_a_second_share_of_an_ingest_until_its_first_is_over(team, monkeypatch):
    first, second = (runner.create(team.project, "builtins.repr", "one ingest") for _ in range(2))
    runner._acquire(first.pk)
    sent = []
    monkeypatch.setattr(celery, "wake", lambda *message: sent.append(message) or celery.run_job(*message))
    celery.run_job(second.pk, 0)
    assert sent == [(second.pk, passes) for passes in range(1, 6)]
    assert Job.objects.get(pk=second.pk).state == "queued"
    Job.objects.filter(pk=first.pk).update(state="done")
    celery.run_job(second.pk, 0)
    assert Job.objects.get(pk=second.pk).state == "done"
