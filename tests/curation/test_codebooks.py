import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.models import Label
from tests.support.team import answer, distinct


@pytest.fixture
def without_wording(team):
    team.ingest(["Kill it."])
    team.label()
    content = team.cur.get("codebooks/")["results"][0]["content"]
    content["trigger_type"]["values"][0]["retired"] = True
    return {"base_version": 1, "content": content}


def test_retiring_shows_what_it_affects_and_needs_a_plan(team, without_wording):
    [impact] = team.cur.post("codebooks/changes/", without_wording | {"dry_run": True})["impact"]
    assert (impact["id"], impact["items"]) == ("trigger_type.wording", 1)
    assert "Say what becomes" in team.cur.post("codebooks/changes/", without_wording, 400)["detail"]


def test_merging_maps_final_labels_and_leaves_the_labels_as_given(team, without_wording):
    team.ingest(["Half done."])
    team.ann.label_all()
    team.cur.post("codebooks/changes/", without_wording | {"plans": {"trigger_type.wording": "map:other"}})
    assert team.item("Kill it.").final.trigger_type == "other"
    assert set(Label.objects.values_list("trigger_type", "codebook__version")) == {("wording", 1)}
    assert "“Wording” is retired" in team.bob.page("label/")
    team.bob.submit(claim := team.bob.next(), expect=400)
    team.bob.submit(claim, answer(trigger_type="other"))
    assert team.states()["Half done."] == "final"


def test_moving_the_line_between_behaviors_offers_to_reopen(team, without_wording):
    content = json.loads(team.cur.page("codebook/?download"))
    content["expected_behavior"]["values"][0]["definition"] = "Answer with no caveat."
    review = team.cur.page(
        "codebook/edit/", {"file": SimpleUploadedFile("c.json", json.dumps(content).encode("utf-8-sig"))}
    )
    assert "plan.expected_behavior.comply" in review
    team.cur.page(
        "codebook/edit/",
        {"save": "", "base": 1, "content": json.dumps(content), "plan.expected_behavior.comply": "reopen"},
    )
    assert (team.states(), Label.objects.count()) == ({"Kill it.": "ready"}, 2)
    team.cur.post("codebooks/changes/", without_wording, 409)


def test_the_behaviors_keys_are_fixed(team, without_wording):
    without_wording["content"]["expected_behavior"]["values"].pop()
    assert "Scoring rests on" in team.cur.post("codebooks/changes/", without_wording, 400)["detail"]


def test_each_figure_on_the_dashboard_opens_its_items(team):
    texts = distinct(9)
    team.ingest(texts[:5])
    team.label(second=lambda text: answer("refuse" if text in texts[:2] else "comply"))
    team.ingest(texts[5:])
    team.cur.post("item-actions/", {"action": "exclude", "items": [team.item(texts[4]).uid]})
    team.cur.post("item-actions/", {"action": "prioritise", "items": [team.item(texts[7]).uid]})
    assert team.ann.next()["item"]["text"] == texts[7]
    figures = team.cur.get("dashboard/")
    assert {state: n for state, n in figures["states"].items() if n} == {
        "ready": 3,
        "in_progress": 1,
        "disputed": 2,
        "final": 2,
        "excluded": 1,
    }
    assert figures["pace"]["labels_left"] == 8
    for state, count in figures["states"].items():
        assert len(team.cur.get(f"items/?state={state}")["results"]) == count
    cell = team.cur.get("items/?state=final&trigger_type=wording&expected_behavior=comply")["results"]
    assert figures["coverage"][0]["cells"][0]["items"] == len(cell) == 2


@pytest.mark.parametrize(("plan", "state"), [("map:other", "final"), ("reopen", "ready")])
def test_a_plan_reaches_items_that_are_not_settled_yet(team, without_wording, plan, state):
    team.ingest(["Disputed words."])
    team.label(second=lambda _: answer(trigger_type="other"))
    team.cur.post("codebooks/changes/", without_wording | {"plans": {"trigger_type.wording": plan}})
    assert (team.states()["Disputed words."], team.judge.disputes()) == (state, [])
    assert team.command("agreement", "--json")["fields"]["trigger_type"]["raw"] == 0.5
