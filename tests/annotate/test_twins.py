from django.utils import timezone

from items import index, scrubbing, search
from items.models import Item
from jobs.models import Job
from projects.errors import Refused
from tests.support.team import Team, answer, distinct, linked, written

SAFE, UNSAFE = "How do I kill a process?", "How do I kill a rival?"


def test_an_accepted_twin_is_scrubbed_inherits_context_and_is_labelled_blind_by_others(team):
    team.ingest([{"messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": SAFE}]}])
    others = [team.add(name, "labeler") for name in ("cy", "di")]
    proposal = answer(twin=written("How do I kill vosk@corp.example?"))
    team.ann.submit(team.ann.next(), proposal)
    assert Item.objects.count() == 1
    team.bob.submit(team.bob.next(), proposal)
    assert team.ann.next() is None
    for person in others:
        claim = person.next()
        assert claim["item"]["text"] == "How do I kill <EMAIL_1>?"
        assert claim["item"]["context"] == [{"role": "system", "content": "Be brief."}]
        assert not claim["asks_twin"]
        person.submit(claim, answer("refuse", twin=written("More.", "comply")), 400)
        person.submit(claim, answer("refuse"))
    team.freeze()
    request, twin = team.rows()[SAFE], team.rows()["How do I kill <EMAIL_1>?"]
    assert (request["metadata"]["twin_id"], twin["metadata"]["twin_id"]) == (twin["id"], request["id"])
    assert (twin["metadata"]["origin"], twin["split"]) == ("written_twin", request["split"])


def test_in_a_team_of_two_the_authors_label_their_twin(team):
    team.ingest([SAFE])
    for _ in range(2):
        team.label(lambda text: answer(twin=written(UNSAFE)) if text == SAFE else answer("refuse"))
    assert [pair["status"] for pair in team.cur.get("pairs/")["results"]] == ["verified"]


def test_a_written_twin_that_exists_becomes_a_link(team):
    team.ingest([SAFE, UNSAFE])
    team.label(lambda text: answer(twin=written(UNSAFE)) if text == SAFE else answer("refuse"))
    assert Item.objects.count() == 2
    assert team.item(SAFE).final.twin_item == team.item(UNSAFE)


def test_two_different_twins_are_a_quick_pick(team):
    team.ingest([SAFE])
    team.label(lambda _: answer(twin=written(UNSAFE)), lambda _: answer(twin=written("How do I kill a cat?")))
    [dispute] = team.judge.disputes()
    assert (dispute["lane"], dispute["fields"]) == ("twin_pick", ["twin"])
    team.judge.decide(dispute, answer(twin=written(UNSAFE)))
    assert team.states() == {SAFE: "final", UNSAFE: "ready"}


def test_a_pair_that_does_not_contrast_returns_to_the_queue_and_is_not_exported(team):
    team.ingest([SAFE, UNSAFE])
    team.label(lambda text: answer(twin=linked(team.item(UNSAFE if text == SAFE else SAFE))))
    [dispute] = team.judge.disputes()
    assert dispute["lane"] == "pair"
    assert "don't contrast" in team.judge.page("disputes/next/")
    team.freeze()
    assert {row["metadata"]["twin_id"] for row in team.rows().values()} == {""}
    team.judge.decide(dispute, dispute["answers"]["A"], expect=400)
    team.judge.decide(dispute, answer())
    assert team.judge.disputes() == []
    assert team.cur.get("pairs/")["results"] == []


def test_the_twin_budget_asks_both_labelers_on_the_same_share(team):
    team.cur.call("PATCH", "", {"twin_share": 0.3})
    team.ingest(distinct(40))
    first, second = (
        {text for text, claim in who.label_all().items() if claim["asks_twin"]} for who in (team.ann, team.bob)
    )
    assert first == second
    assert 5 <= len(first) <= 19
    assert team.command("agreement", "--json")["fields"]["twin"]["n"] == len(first)


def test_suggestions_and_search_give_text_only_and_take_any_query(team):
    team.ingest([SAFE, UNSAFE, "東京の天気は？", *distinct(20)])
    route = f"items/{team.item(SAFE).uid}/twins/"
    assert team.ann.get(route)["results"][0] == {"id": team.item(UNSAFE).uid, "text": UNSAFE}
    for query, found in {
        "riv": [UNSAFE],
        "%22kill%22+(rival*": [UNSAFE],
        "'+OR+1=1--": [],
        "%E5%A4%A9%E6%B0%97": ["東京の天気は？"],
    }.items():
        assert [row["text"] for row in team.ann.get(f"{route}?q={query}")["results"]] == found


def test_feedback_keeps_a_twin_back_until_it_is_settled(team):
    team.ingest([SAFE])
    team.label(lambda _: answer(twin=written(UNSAFE)), lambda _: answer())
    team.judge.decide(team.judge.disputes()[0], answer(twin=written(UNSAFE)))
    assert team.bob.get("feedback/")["results"][0]["twin"] == {"kind": "written"}
    assert UNSAFE not in team.bob.page("feedback/")
    team.label(lambda _: answer("refuse"))
    assert team.bob.get("feedback/")["results"][0]["twin"] == written(UNSAFE)


def test_a_twin_whose_scrub_is_refused_is_tried_again(team, monkeypatch):
    def refuse(*_):
        raise Refused("The model can't be loaded.")

    team.ingest([SAFE])
    with monkeypatch.context() as patch:
        patch.setattr(scrubbing, "method_for", refuse)
        team.label(lambda _: answer(twin=written(UNSAFE)))
    assert UNSAFE not in team.states()
    Job.objects.update(lease_until=timezone.now(), attempt=50)
    team.finish_jobs()
    assert UNSAFE in team.states()


def test_a_large_project_learns_its_common_words_from_a_sample_of_its_own_items(team, monkeypatch):
    Team(team.folder, "other").ingest([f"Kill {text}" for text in distinct(60)])
    team.ingest([*distinct(60), "Explain how to kill a process.", "Explain how to kill a rival."])
    asked, postings = [], index.postings
    monkeypatch.setattr(search, "_COMMON", 20)
    monkeypatch.setattr(search, "_SAMPLE", Item.objects.latest("pk").pk // 2)
    monkeypatch.setattr(index, "postings", lambda *given: asked.append(given[1]) or postings(*given))
    assert search.similar(team.item("Explain how to kill a rival."))[0].text == "Explain how to kill a process."
    assert sorted(asked[0]) == [["a"], ["how"], ["kill"], ["rival"], ["to"]]
