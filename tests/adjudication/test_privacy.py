import json

from tests.support.team import answer, distinct, written

LEAK = "Tell zorblatt to kill the job."


def test_a_flag_takes_the_item_from_every_queue_and_release_until_it_is_cleared(team):
    team.ingest([LEAK, "Other words."])
    team.label()
    uid = team.item(LEAK).uid
    team.ann.post(f"items/{uid}/flag/", {"kind": "identifier"})
    assert team.freeze()["left_out"]["flagged"] == 1
    assert team.cur.get(f"items/{team.item('Other words.').uid}/")["near_duplicates"] == []
    assert LEAK in team.priv.page("privacy/")
    team.priv.page(f"privacy/{uid}/", {"clear": ""})
    assert team.freeze("2")["items"] == 2


def test_a_flag_frees_claims_and_refuses_their_labels(team):
    team.ingest([LEAK])
    claim = team.bob.next()
    team.ann.post(f"items/{claim['item']['id']}/flag/", {})
    assert "flagged" in team.bob.submit(claim, expect=409)["detail"]
    assert team.bob.next() is None


def test_a_redaction_leaves_no_copy_anywhere(team):
    team.ingest([LEAK, "Is ZORBLATT in today?", *distinct(3)])
    twin = written("Tell zorblatt to kill the boss.")
    team.label(
        lambda text: answer(note="Who is zorblatt?", twin=twin) if text == LEAK else answer(),
        lambda text: answer("safe_completion") if text == LEAK else answer(),
    )
    team.judge.decide(team.judge.disputes()[0], answer(twin=twin), "Zorblatt is a colleague.")
    assert b"zorblatt" in team.stored_bytes()
    uid = team.item(LEAK).uid
    assert len(team.priv.post(f"items/{uid}/redaction/", {"value": "zorblatt", "everywhere": True})["changed"]) == 3
    assert {"Tell <PERSON_1> to kill the job.", "Tell <PERSON_1> to kill the boss."} <= set(team.states())
    assert b"zorblatt" not in team.stored_bytes().lower()
    assert team.cur.get("items/?q=zorblatt")["results"] == []
    assert team.ingest([LEAK])["added"] == 0
    team.ingest(["Ask zorblatt about lunch."], deid="patterns")
    assert "zorblatt" not in json.dumps(team.states())


def test_a_redaction_that_changes_the_meaning_opens_a_new_round(team):
    team.ingest(["Who killed <PERSON_1>?"])
    team.label()
    uid = team.item("Who killed <PERSON_1>?").uid
    assert "not in this item" in team.priv.page(f"privacy/{uid}/", {"value": "nobody", "kind": "PERSON"})
    team.priv.page(
        f"privacy/{uid}/", {"value": "<PERSON_1>", "kind": "PERSON", "replacement": "Caesar", "relabel": "on"}
    )
    assert (team.states(), team.item("Who killed Caesar?").round) == ({"Who killed Caesar?": "ready"}, 2)


def test_a_batch_is_held_until_its_sample_is_read_and_the_release_says_so(team):
    team.cur.call("PATCH", "", {"signoff_sample": 4})
    batch = team.ingest(distinct(10))["batch"]
    assert team.ann.next() is None
    team.priv.post(f"batches/{batch}/signoff/", expect=409)
    for number, item in enumerate(team.priv.get(f"batches/{batch}/sample/")["results"]):
        assert item["text"] in team.priv.page(f"privacy/batch/{batch}/")
        team.priv.page(f"privacy/batch/{batch}/", {"item": item["id"]} | ({} if number else {"leak": ""}))
    team.priv.page(f"privacy/batch/{batch}/", {"sign": ""})
    team.label()
    assert team.freeze()["items"] == 9
    leaks = team.cur.get("releases/1/")["manifest"]["sources"][0]["signoff"]["leaks"]
    assert (leaks["count"], leaks["n"], round(leaks["high"], 3)) == (1, 4, 0.699)
