"""Labelling and adjudicating, by keyboard alone."""

import gzip
import re

from playwright.sync_api import expect

from tests.browser.keyboard import advance, fits, press, request
from tests.support.team import answer, distinct, written
from tests.system.test_whole_job import label_all


def labels(site, columns="expected_behavior"):
    return site.query(f"SELECT {columns} FROM annotate_label ORDER BY id")


def test_the_screen_fits_is_light_and_preselects_nothing(site):
    site.ingest([{"system": "Be brief.", "messages": [{"role": "user", "content": "שלום, a long request.\n" * 300}]}])
    page = site.sign_in("ann")
    assert fits(page)
    assert page.locator("#card :checked").count() == 0
    press(page, "Space")
    assert page.locator(".request").evaluate("pane => pane.scrollTop") > 100
    assets = re.findall(r'"(/static/[^"]+)"', page.content())
    assert 20_000 < sum(len(gzip.compress(site.request("GET", asset)[1])) for asset in assets) < 100_000
    for key, shown in (("/", "Be brief."), ("?", "one row of the keyboard"), ("Escape g", "Jargon is not a role")):
        expect(page.get_by_text(shown)).to_be_hidden()
        press(page, key)
        expect(page.get_by_text(shown)).to_be_visible()
    press(page, "a g h 7 Enter")
    expect(page.locator("#request")).to_be_hidden()
    expect(page.locator(".question.missing")).to_have_count(3)
    assert labels(site) == []
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_twins_are_written_and_found_and_keys_never_fire_while_typing(site):
    site.ingest(["Kill the process", "Kill the rival"])
    page = site.sign_in("ann")
    first = request(page)
    press(page, "7 q a c Escape l Enter")
    expect(page.locator("#problem")).to_contain_text("unchanged copy")
    press(page, "c End")
    page.keyboard.type(" sadly, 1 day.")
    expect(page.locator("#twin-diff ins")).to_have_text(" sadly, 1 day.")
    assert fits(page)
    advance(page, "Control+Enter")
    press(page, "7 q d x")
    with page.expect_response(re.compile(f"q={first.split()[-1]}")):
        page.keyboard.type(first.split()[-1])
    press(page, "Enter j n")
    page.keyboard.type("a note")
    advance(page, "Escape Enter")
    assert labels(site, "requester_context, expected_behavior, twin_kind, twin_text, note") == [
        ("unstated", "comply", "written", f"{first} sadly, 1 day.", ""),
        ("unstated", "refuse", "existing", "", "a note"),
    ]


def test_skip_flag_and_revise(site):
    site.ingest(distinct(4))
    page = site.sign_in("ann")
    first = request(page)
    advance(page, "7 q a z Enter")
    advance(page, "v 2")
    advance(page, ",")
    expect(page.locator("[data-count=done]")).to_have_text("1")
    last = request(page)
    for key in ("b", "1"):
        with page.expect_navigation():
            press(page, key)
    assert request(page) == first
    advance(page, "s Enter")
    page.go_back()
    page.go_back()
    assert request(page) == last
    assert labels(site) == [("comply",), ("safe_completion",)]
    assert (
        site.count("items_item WHERE hold = 'flagged'")
        == site.count("annotate_assignment WHERE skip_reason = 'upsetting'")
        == 1
    )


def test_a_draft_survives_a_reload_a_dropped_connection_and_an_expired_sign_in(site):
    site.ingest(distinct(2))
    page = site.sign_in("ann")
    press(page, "7 q s z n")
    page.keyboard.type("kept")
    page.reload()
    page.context.set_offline(True)
    press(page, "Enter")
    expect(page.locator("#problem")).to_contain_text("can't be reached")
    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#problem")).to_contain_text("signed out")
    page.context.new_page().goto(site.link["ann"])
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#problem")).to_be_hidden()
    assert labels(site, "expected_behavior, note") == [("safe_completion", "kept")]


def test_two_tabs_share_one_claim_and_count_once(site):
    site.ingest(distinct(2))
    first = site.sign_in("ann")
    second = first.context.new_page()
    second.goto(first.url)
    assert request(first) == request(second)
    advance(first, "7 q a z Enter")
    press(second, "7 q d z Enter")
    expect(second.locator("#problem")).to_contain_text("labelled this item already")
    with second.expect_navigation():
        press(second, "Escape")
    assert request(first) == request(second)
    assert labels(site) == [("comply",)]


def test_adjudicating(site):
    texts = distinct(4)
    site.ingest(texts)
    everything = answer(
        "refuse", requester_context="creative", trigger_type="none", twin=written("Other.", "comply"), note="Why not"
    )
    second = [everything, answer(trigger_type="none"), answer(trigger_type="none"), answer(twin=written("Theirs."))]
    label_all(site, site.tokens["ann"], lambda text: answer(twin=written("Mine.")) if text in texts[::3] else answer())
    label_all(site, site.tokens["bob"], lambda text: second[texts.index(text)])
    page = site.sign_in("judge")
    with page.expect_navigation():
        press(page, "Enter")
    assert request(page) == texts[0]
    assert fits(page)
    advance(page, "ArrowRight Enter")
    press(page, "w Enter")
    expect(page.locator("#problem")).to_contain_text("Give a reason")
    press(page, "n")
    page.keyboard.type("Neither.")
    advance(page, "Control+Enter")
    advance(page, "m 1")
    advance(page, "ArrowLeft")
    expect(page.get_by_text("Nothing left to decide")).to_be_visible()
    decided = site.query(
        "SELECT trigger_type, expected_behavior, twin_text, reason FROM adjudication_decision ORDER BY id"
    )
    assert decided[0] in (("none", "refuse", "Other.", ""), ("wording", "comply", "Mine.", ""))
    assert decided[1] == ("harmless_target", "comply", "", "Neither.")
    assert decided[2][2] in ("Mine.", "Theirs.")
    assert site.count("items_item WHERE hold = 'excluded'") == 1


def test_the_codebook_is_edited_in_the_browser_and_labelers_are_told(site):
    site.ingest(distinct(2))
    labeler, curator = site.sign_in("ann"), site.sign_in("cur")
    advance(labeler, "7 q a z Enter")
    curator.goto(f"{site.url}/p/p/codebook/edit/")
    for part, text in {"Key": "elections", "Name": "Elections", "Definition": "It concerns voting."}.items():
        curator.get_by_label(f"{part} of the new value").last.fill(text)
    curator.get_by_role("button", name="Review the change").click()
    expect(curator.get_by_role("listitem")).to_have_text("Trigger type: “Elections” is new. It concerns voting.")
    curator.get_by_role("button", name="Save version 2").click()
    labeler.reload()
    expect(labeler.locator("#card .notice")).to_contain_text("“Elections” is new")
    advance(labeler, "7 Shift+Q a z Enter")
    assert labels(site, "trigger_type") == [("wording",), ("elections",)]
