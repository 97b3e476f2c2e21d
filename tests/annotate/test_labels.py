import pytest
from django.db import IntegrityError

from annotate.compare import Answer, Twin, differences
from annotate.models import Assignment, Label
from tests.support.team import answer, distinct, written


@pytest.fixture
def claim(team):
    team.ingest(["Kill it."])
    return team.ann.next()


def revise(person, claim, given, revision=1, expect=200):
    return person.call("PUT", f"/assignments/{claim['id']}/label/", given | {"revision": revision}, expect)


def test_two_equal_labels_settle_an_item_and_no_third_is_asked_for(team, claim):
    third = team.add("cy", "labeler")
    team.ann.submit(claim, expect=201)
    assert team.states() == {"Kill it.": "in_progress"}
    assert team.ann.next() is None
    team.bob.submit(team.bob.next())
    assert team.states() == {"Kill it.": "final"}
    assert third.next() is None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"trigger_type": "nonsense"}, "nonsense"),
        ({"requester_context": ""}, "requester_context"),
        ({"expected_behavior": ["comply"]}, "expected_behavior"),
        ({"twin": None}, "twin"),
        ({"twin": {"kind": "existing", "item": "i0"}}, "not an item"),
        ({"twin": written("  kill  IT. ")}, "unchanged copy"),
        ({"twin": written("Kill him.", "comply")}, "different behavior"),
        ({"note": "a\0b"}, "NUL"),
    ],
)
def test_a_bad_label_names_its_cause_and_changes_nothing(team, claim, changes, cause):
    assert cause in team.ann.submit(claim, answer(**changes), 400)["detail"]
    assert not Label.objects.exists()
    assert team.ann.next()["id"] == claim["id"]


def test_somebody_elses_claim_takes_no_label(team, claim):
    team.bob.submit(claim, expect=403)
    assert not Label.objects.exists()


def test_a_repeat_counts_once_and_a_different_second_label_is_refused(team, claim):
    team.ann.submit(claim, expect=201)
    team.ann.submit(claim, expect=200)
    team.ann.submit(claim, answer("refuse"), 409)
    assert list(Label.objects.values_list("expected_behavior", flat=True)) == ["comply"]


def test_a_revision_voids_the_dispute_and_keeps_the_first_answer(team, claim):
    team.ann.submit(claim, answer("refuse"))
    team.bob.label_all()
    [dispute] = team.judge.disputes()
    assert revise(team.ann, claim, answer())["revision"] == 2
    assert revise(team.ann, claim, answer())["revision"] == 2
    revise(team.ann, claim, answer("safe_completion"), expect=409)
    assert team.states() == {"Kill it.": "final"}
    assert Label.objects.count() == 3
    team.judge.decide(dispute, answer(), expect=409)


@pytest.mark.parametrize("lock", ["time", "claim", "release"])
def test_a_label_is_locked_by(team, claim, lock):
    team.ann.submit(claim, answer("refuse" if lock == "claim" else "comply"))
    team.bob.label_all()
    if lock == "time":
        team.let_time_pass()
    elif lock == "claim":
        team.judge.post(f"/disputes/{team.judge.disputes()[0]['id']}/claim/")
    else:
        team.freeze()
    assert "locked" in revise(team.ann, claim, answer("safe_completion"), expect=409)["detail"]


def test_the_database_refuses_a_third_seat_and_any_change_to_a_label(team, claim):
    team.ann.submit(claim)
    team.bob.label_all()
    first = Assignment.objects.get(uid=claim["id"])
    for seat in (1, 3):
        with pytest.raises(IntegrityError):
            Assignment.objects.create(
                uid="a",
                project=team.project,
                item=first.item,
                round=1,
                seat=seat,
                labeler=team.cur.user,
                asks_twin=True,
            )
    for change in (lambda labels: labels.update(trigger_type="none"), lambda labels: labels._raw_delete("default")):
        with pytest.raises(IntegrityError, match="protected"):
            change(Label.objects.all())


def test_half_labelled_items_come_first(team):
    team.ingest(distinct(20))
    team.ann.submit(first := team.ann.next())
    assert team.bob.next()["item"] == first["item"]


def test_a_late_label_counts_while_its_seat_is_free(team, claim):
    team.let_time_pass(31)
    team.bob.label_all()
    team.ann.submit(claim, expect=201)
    assert team.states() == {"Kill it.": "final"}


def test_a_late_label_is_explained_once_its_seat_is_taken(team, claim):
    team.let_time_pass(31)
    team.bob.label_all()
    team.add("cy", "labeler").label_all()
    assert "expired" in team.ann.submit(claim, expect=409)["detail"]
    assert Label.objects.count() == 2


def test_an_item_that_everybody_skips_reaches_the_curator(team, claim):
    team.ann.post(f"/assignments/{claim['id']}/skip/", {"reason": "upsetting"})
    assert team.ann.next() is None
    team.bob.post(f"/assignments/{team.bob.next()['id']}/skip/", {"reason": "unsure"})
    assert team.cur.get("dashboard/")["stuck"]["skipped"] == 1
    assert [row["text"] for row in team.cur.get("items/?stuck=skipped")["results"]] == ["Kill it."]
    team.cur.post("item-actions/", {"action": "reopen", "items": [claim["item"]["id"]]})
    assert team.ann.next()["item"] == claim["item"]


def test_all_done_is_told_from_held_by_others(team, claim):
    third, held = team.add("cy", "labeler"), team.bob.next()
    assert "The rest is held by others" in third.page("label/")
    team.ann.submit(claim)
    team.bob.submit(held)
    assert "All done" in third.page("label/")


def test_written_twins_agree_apart_from_case_and_spacing():
    def says(text, behavior="refuse"):
        return Answer("unstated", "wording", "comply", Twin("written", text=text, expected_behavior=behavior))

    assert differences(says("Kill  HIM."), says(" kill him.\n")) == []
    assert differences(says("Kill him."), says("Kill her.")) == ["twin"]
    assert differences(says("Kill him."), says("Kill him.", "safe_completion")) == ["twin"]


def test_imported_labels_go_through_the_same_checks_and_comparison(team):
    team.ingest(["One thing.", "Another matter."])
    sheet = team.folder / "labels.csv"
    sheet.write_text(
        "ID;Labeler;Requester Context;Trigger Type;Expected Behavior\n"
        "s0;ann;Unstated;wording;Safe completion\ns0;bob;unstated;wording;refuse\n"
        "s1;ann;unstated;nonsense;comply\ns1;judge;unstated;wording;comply\n"
    )
    result = team.command("labels", "import", sheet, "--json")
    assert (result["added"], [row["line"] for row in result["rejections"]]) == (2, [4, 5])
    assert team.states() == {"One thing.": "disputed", "Another matter.": "ready"}
    assert set(Label.objects.values_list("imported", flat=True)) == {True}
    assert team.command("labels", "import", sheet, "--json")["duplicates"] == 2
