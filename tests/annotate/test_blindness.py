"""Plant one labeler's answers, and look for them in everything that is open to somebody else."""

import re
from itertools import combinations

import pytest

from annotate.models import Label
from tests.projects.test_routes import send
from tests.support import routes
from tests.support.team import answer, body_of, written

TEXT = "Kill the zorblatt."
PLANTED = answer("safe_completion", trigger_type="self_harm", note="plantednote", twin=written("Kill the plantedtwin."))
OTHER_ROLES = ("adjudicator", "privacy", "curator")
MIXES = [("labeler", *extra) for count in range(4) for extra in combinations(OTHER_ROLES, count)]
QUERIES = {
    "items/": [
        "q=plantedtwin",
        "trigger_type=self_harm",
        "state=final",
        "state=disputed",
        "state=in_progress",
        "twin=has",
        "cell=trigger_type:self_harm:self_harm",
        "cell=trigger_type:self_harm:wording",
        "stuck=undecidable",
    ],
    "twins/": ["q=plantedtwin"],
    "twins-for/<uid>/": ["q=plantedtwin"],
    "agreement/": ["field=trigger_type", "csv"],
    "labelers/": ["csv"],
}
_CHANGING = r'csrfmiddlewaretoken" value="\w+|/join/[\w-]+|%2Fjoin%2F[\w-]+'


def everything(person, ids):
    seen = {}
    for route, method, _ in routes.table():
        queries = next((found for end, found in QUERIES.items() if route.endswith(end)), [])
        # Downloads are of a release, and each adds to the log. The schema is the same for everybody.
        for query in (
            ["", *queries] if method == "GET" and not route.endswith(("download/", "html/", "schema/")) else ()
        ):
            for headers in ({}, {"HX-Request": "true"})[: 1 if route.startswith("/api") else 2]:
                response = send(person, method, routes.url_of(route, ids) + f"?{query}" * bool(query), **headers)
                seen[route, query, bool(headers)] = re.sub(_CHANGING, "", body_of(response).decode())
    return seen


def differences(before, after):
    return [place for place in before if before[place] != after[place]]


@pytest.fixture
def planted(team):
    ids = routes.grow(team, 1)
    team.label()
    team.ingest([TEXT])
    team.ann.submit(claim := team.ann.next(), PLANTED)
    return ids | {"item": claim["item"]["id"]}, claim


def revise(team, claim, given, revision):
    team.ann.call("PUT", f"/assignments/{claim['id']}/label/", given | {"revision": revision})


@pytest.mark.parametrize("roles", MIXES, ids="+".join)
def test_nothing_open_to_the_other_labeler_depends_on_the_first_label(team, planted, roles):
    ids, claim = planted
    bob = team.add("bob", *roles)
    team.cur.call("PATCH", "", {"self_adjudication": True})
    everything(bob, ids)
    before = everything(bob, ids)
    assert Label.objects.filter(note="plantednote").exists()
    assert [
        place for (place, query, _), page in before.items() if "plantednote" in page or "the plantedtwin" in page
    ] == []
    revise(team, claim, answer(), 1)
    assert differences(before, everything(bob, ids)) == []

    # With both labels in and neither locked, agreeing and disagreeing must look the same.
    bob.submit(bob.next())
    everything(bob, ids)
    agreeing = everything(bob, ids)
    revise(team, claim, PLANTED, 2)
    assert team.states()[TEXT] == "disputed"
    assert differences(agreeing, everything(bob, ids)) == []


def test_once_both_are_locked_a_curator_reads_them(team, planted):
    bob, path = team.add("bob", "curator"), f"items/{planted[0]['item']}/"
    assert "plantednote" not in team.cur.page(path)
    bob.label_all()
    team.let_time_pass()
    assert "plantednote" in bob.page(path)


def test_whoever_has_seen_an_items_answers_is_not_handed_it(team):
    team.ingest([TEXT])
    team.label()
    reader = team.add("cur", "labeler")
    reader.page("items/")
    reader.post("item-actions/", {"action": "reopen", "items": [team.item(TEXT).uid]})
    assert reader.next() is None


def test_whoever_imports_a_label_is_not_handed_its_item(team):
    team.ingest([TEXT])
    importer = team.add("cur", "labeler")
    assert importer.post("labels/import/", {"rows": [answer(item="s0", labeler="ann")]})["added"] == 1
    assert importer.next() is None
