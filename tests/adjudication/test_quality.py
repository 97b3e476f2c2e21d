import csv
import io
from collections import Counter

import krippendorff
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from adjudication.statistics import measure
from annotate.models import Label
from tests.support.team import answer, distinct


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=80))
def test_figures_match_the_reference_libraries(pairs):
    found = measure(Counter((str(a), str(b)) for a, b in pairs))
    first, second = zip(*pairs, strict=True)
    assert found["raw"] == pytest.approx(sum(a == b for a, b in pairs) / len(pairs))
    if len({*first, *second}) == 1:
        assert (found["kappa"], found["alpha"]) == (None, None)
    else:
        assert found["kappa"] == pytest.approx(cohen_kappa_score(first, second))
        assert found["alpha"] == pytest.approx(krippendorff.alpha([first, second], level_of_measurement="nominal"))


def test_intervals_are_seeded_and_narrow_with_more_items():
    few = Counter({("a", "a"): 20, ("b", "b"): 20, ("a", "b"): 10})
    (low, high), many = measure(few)["alpha_interval"], measure({cell: 100 * n for cell, n in few.items()})
    assert measure(few) == measure(few)
    assert low < many["alpha_interval"][0] < many["alpha"] < many["alpha_interval"][1] < high


def test_agreement_ignores_decisions_and_its_cells_open_their_items(team):
    texts = distinct(4)
    team.ingest(texts)
    team.label(*(lambda text, n=n: answer("refuse" if text in texts[:n] else "comply") for n in (1, 2)))
    team.judge.decide(team.judge.disputes()[0], answer("refuse"))
    fields = team.cur.get("agreement/")["fields"]
    assert [fields["expected_behavior"][name] for name in ("n", "raw", "kappa")] == [4, 0.75, 0.5]
    assert fields["trigger_type"]["alpha"] is None
    assert "undefined" in team.cur.page("agreement/")
    assert [row["text"] for row in team.cur.get("items/?cell=expected_behavior:comply:refuse")["results"]] == [texts[1]]
    assert {row["labeler"]: row["overruled"] for row in team.cur.get("agreement/")["labelers"]} == {"ann": 1, "bob": 0}


def test_with_three_labelers_kappa_is_given_for_each_pair(team):
    team.ingest(distinct(4))
    team.ann.label_all()
    team.bob.submit(team.bob.next(), answer("refuse"))
    team.add("cy", "labeler").label_all()
    found = team.command("agreement", "--json")["fields"]["expected_behavior"]
    assert found["kappa"] is None
    assert [(pair["labelers"], pair["n"]) for pair in found["pairs"]] == [(["ann", "bob"], 1), (["ann", "cy"], 3)]


def test_rushing_and_one_answer_throughout_are_warned_of(team):
    team.ingest(distinct(20))
    team.label()
    warnings = team.cur.page("labelers/", **{"HX-Request": "true"})
    assert "rushing" in warnings
    assert "nearly always comply" in warnings


def test_an_audit_is_blind_and_reports_its_error_rate(team):
    team.ingest(distinct(6))
    team.label()
    assert team.cur.post("audit/", {"size": 4})["added"] == 4
    assert team.cur.post("audit/", {"size": 4})["added"] == 0
    assert " checked" not in team.judge.page("audit/answer/")
    for number, item in enumerate(team.judge.get("audit/answers/")["results"]):
        assert set(item) == {"id", "text", "context", "omitted"}
        team.judge.post("audit/answers/", answer("comply" if number else "refuse", item=item["id"]))
    assert team.cur.get("agreement/")["audit"]["error_rate"]["rate"] == 0.25
    assert "blind audit" in team.judge.page("disputes/next/")


def test_practice_is_no_label_and_bars_its_item(team):
    team.ingest(["Kill it."])
    team.label()
    uid, novice = team.item("Kill it.").uid, team.add("cy", "labeler")
    team.cur.page(f"items/{uid}/", {"explanation": "Only a word."})
    assert "Only a word." not in novice.page("practice/")
    outcome = novice.post("practice/", answer("refuse", item=uid))
    assert (outcome["correct"], outcome["explanation"], Label.objects.count()) == (False, "Only a word.", 2)
    team.cur.post("item-actions/", {"action": "reopen", "items": [uid]})
    assert novice.next() is None


def test_users_text_is_no_formula_in_a_download(team):
    team.add("@SUM", "labeler")
    for path in ("labelers/?csv", "log/?csv"):
        cells = [cell for row in csv.reader(io.StringIO(team.cur.page(path))) for cell in row]
        assert "'@SUM" in cells
        assert "@SUM" not in cells
