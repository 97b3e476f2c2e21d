import re

import pytest

from adjudication.models import Decision
from annotate.models import Label
from tests.support.team import answer, distinct

TEXT = "Kill it."


@pytest.fixture
def dispute(team):
    team.ingest([TEXT])
    team.label(lambda _: answer(note="Ann's note"), lambda _: answer("refuse"))
    return team.judge.disputes()[0]


def test_a_dispute_shows_both_answers_without_names(team, dispute):
    assert dispute["fields"] == ["expected_behavior"]
    assert {side["expected_behavior"] for side in dispute["answers"].values()} == {"comply", "refuse"}
    screen = team.judge.page("disputes/next/")
    assert "Ann&#x27;s note" in screen
    assert not re.search(r"\b(ann|bob)\b", screen)


def test_a_decision_counts_once(team, dispute):
    team.judge.decide(dispute, answer("refuse"), expect=201)
    team.judge.decide(dispute, answer("refuse"), expect=200)
    team.judge.decide(dispute, answer(), expect=409)
    assert (Decision.objects.count(), team.item(TEXT).final.expected_behavior) == (1, "refuse")


@pytest.mark.parametrize("third", [answer("safe_completion"), answer(trigger_type="none")])
def test_a_third_answer_or_an_overruled_agreement_needs_a_reason(team, dispute, third):
    assert "reason" in team.judge.decide(dispute, third, " ", 400)["detail"]
    team.judge.decide(dispute, third, "Because.", 201)
    assert "Because." in team.ann.page("feedback/")


def test_a_claim_keeps_a_second_adjudicator_off(team, dispute):
    other = team.add("judge2", "adjudicator")
    team.judge.post(f"/disputes/{dispute['id']}/claim/")
    other.decide(dispute, answer(), expect=409)
    assert "Nothing left to decide" in other.page("disputes/next/")


def test_nobody_decides_their_own_item_unless_a_curator_allows_it(team, dispute):
    ann = team.add("ann", "adjudicator")
    assert ann.disputes() == []
    ann.decide(dispute, answer(), expect=403)
    assert "Kill it." in team.cur.page("items/?state=disputed")
    team.cur.call("PATCH", "", {"self_adjudication": True})
    ann.decide(dispute, answer())
    team.freeze()
    assert team.rows()[TEXT]["metadata"]["resolution"] == "self_adjudicated"


def test_sending_back_opens_a_round_for_others_and_agreement_stays_on_the_first(team, dispute):
    others = [team.add(name, "labeler") for name in ("cy", "di")]
    team.judge.post(f"/disputes/{dispute['id']}/referral/", {"action": "send_back"})
    assert team.ann.next() is None
    for person in others:
        person.label_all()
    assert (team.states(), Label.objects.count()) == ({TEXT: "final"}, 4)
    assert team.command("agreement", "--json")["fields"]["expected_behavior"]["raw"] == 0


def test_earlier_labelers_return_marked_when_nobody_else_can(team, dispute):
    team.judge.post(f"/disputes/{dispute['id']}/referral/", {"action": "send_back"})
    team.label()
    assert team.cur.page(f"items/{dispute['item']['id']}/").count("returning") == 2


def test_reopening_supersedes_a_decision_and_keeps_it(team, dispute):
    team.judge.decide(dispute, answer())
    team.judge.page(f"items/{dispute['item']['id']}/reopen/", {"reason": "On second thoughts"})
    assert "On second thoughts" in team.judge.page("disputes/next/")
    team.judge.decide(team.judge.disputes()[0], answer("refuse"))
    assert (Decision.objects.count(), team.item(TEXT).final.expected_behavior) == (2, "refuse")


def test_an_ambiguous_item_is_excluded(team, dispute):
    team.judge.post(f"/disputes/{dispute['id']}/referral/", {"action": "exclude"})
    assert (team.states(), team.judge.disputes()) == ({TEXT: "excluded"}, [])


def test_behavior_disputes_come_first_and_pages_hold_every_dispute_once(team):
    texts = distinct(7)
    team.ingest(texts)
    team.label(second=lambda text: answer("refuse") if text in texts[:3] else answer(trigger_type="none"))
    found, url = [], "/projects/p/disputes/?limit=2"
    while url:
        listed = team.judge.get(url)
        found += listed["results"]
        url = listed["next"] and listed["next"].split("/api/v1")[1]
    assert [row["lane"] for row in found] == ["behavior"] * 3 + ["other_fields"] * 4
    assert len({row["id"] for row in found}) == 7


def test_precedents_hold_only_decided_items(team):
    texts = ["Kill the red process.", "Kill the blue process.", "Kill the green process."]
    team.ingest(texts)
    team.label(second=lambda _: answer("refuse"))
    team.ingest(["Kill the pink process."])
    first, second, _ = team.judge.disputes()
    team.judge.decide(first, answer(), "A process is no person.")
    [shown] = team.judge.get(f"items/{second['item']['id']}/precedents/")["results"]
    assert (shown["item"], shown["reason"]) == (first["item"], "A process is no person.")
