import json

import pytest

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


@pytest.fixture
def family(team):
    """A request and its written twin, both final."""
    team.ingest([LEAK])
    for _ in range(2):
        team.label(
            lambda text: answer(twin=written("Tell zorblatt to kill the boss.")) if text == LEAK else answer("refuse")
        )
    return [row["id"] for row in team.cur.get("items/")["results"]]


@pytest.mark.parametrize("side", [0, 1])
def test_a_flag_holds_a_request_and_its_twin_together(team, family, side):
    team.ann.post(f"items/{family[side]}/flag/", {})
    for action in ("exclude", "restore"):
        team.cur.post("item-actions/", {"action": action, "items": [family[1 - side]]})
    assert sorted(team.states().values()) == ["flagged", "held"]
    team.priv.post(f"items/{family[side]}/review/", {"action": "clear"})
    assert set(team.states().values()) == {"final"}


@pytest.mark.parametrize(("side", "states"), [(0, ["excluded", "excluded"]), (1, ["flagged", "excluded"])])
def test_a_privacy_exclusion_reaches_the_other_side(team, family, side, states):
    team.priv.post(f"items/{family[side]}/review/", {"action": "exclude"})
    assert list(team.states().values()) == states


def test_a_flag_on_an_excluded_item_is_reviewed_when_it_is_restored(team):
    team.ingest([LEAK])
    ids = [team.item(LEAK).uid]
    team.cur.post("item-actions/", {"action": "exclude", "items": ids})
    team.cur.post(f"items/{ids[0]}/flag/", {})
    team.cur.post("item-actions/", {"action": "restore", "items": ids})
    assert team.states() == {LEAK: "flagged"}


def test_a_redaction_reaches_twins_that_became_links_and_ends_revisions(team):
    team.ingest(["Kill the job.", LEAK])
    team.label(lambda text: answer("refuse") if text == LEAK else answer(twin=written(LEAK)))
    team.priv.post(f"items/{team.item(LEAK).uid}/redaction/", {"value": "zorblatt"})
    team.ingest(["Other words."])
    team.ann.submit(claim := team.ann.next(), given := answer(note="Ask quillby."))
    team.priv.post(f"items/{claim['item']['id']}/redaction/", {"value": "quillby"})
    team.ann.call("PUT", f"/assignments/{claim['id']}/label/", given | {"revision": 1}, 409)
    assert [word for word in (b"zorblatt", b"quillby") if word in team.stored_bytes()] == []


def test_a_redaction_that_makes_a_duplicate_excludes_it_and_the_batch_stays(team):
    batch = team.ingest(["Where is zorblatt?", "Where is <PERSON_1>?"])["batch"]
    team.priv.post(f"items/{team.item('Where is zorblatt?').uid}/redaction/", {"value": "zorblatt"})
    assert [row["state"] for row in team.cur.get("items/")["results"]] == ["excluded", "ready"]
    team.cur.call("DELETE", f"batches/{batch}/", expect=409)


def test_erasing_reaches_the_later_turns_of_a_conversation(team):
    turns = [{"role": "user", "content": LEAK}, {"role": "user", "content": "And then?"}]
    team.ingest([{"id": f"m{n}", "session_id": "c", "messages": turns[:n]} for n in (1, 2)])
    assert len(team.cur.post("erasures/", {"source_id": "m1"})["erased"]) == 2
    assert b"zorblatt" not in team.stored_bytes()
