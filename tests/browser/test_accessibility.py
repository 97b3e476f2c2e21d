from axe_playwright_python.sync_playwright import Axe

from tests.support import routes
from tests.support.servers import wait_until

NO_PAGE = ("healthz", "sign-out/", "download/", ".csv", "twins-for/<uid>/", "precedents/<uid>/")
VIOLATIONS = "async rules => (await axe.run(document, {...rules, resultTypes: ['violations']})).violations"
ROLES = {"L": "labeler", "A": "adjudicator", "P": "privacy", "C": "curator"}


def test_axe_finds_nothing_serious_on_any_page_in_light_or_dark(installation, visit):
    installation.serve("demo", "--deid=patterns")
    pages = {role: visit(link, bypass_csp=True) for role, link in wait_until(installation.links, "the links")}
    curator, labeler, inside = pages["curator"], pages["labeler"], f"{installation.url}/p/demo/"

    def send(page, path, **fields):
        token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
        return page.request.post(inside + path, multipart=fields | {"csrfmiddlewaretoken": token})

    claim, item = labeler.locator("#card").get_attribute("action"), labeler.locator("#card").get_attribute("data-item")
    send(
        labeler,
        claim.removeprefix("/p/demo/"),
        requester_context="creative",
        trigger_type="none",
        expected_behavior="refuse",
        twin_kind="none",
    )
    send(curator, "audit/", size="3", seed="0")
    ids = {
        "slug": "demo",
        "item": item,
        "assignment": claim.split("/")[-2],
        "dispute": pages["adjudicator"].locator("td a").last.get_attribute("href").split("/")[-2],
        "batch_id": 1,
        "run_id": 2,
        "version": "0.1.0",
        "job_id": send(curator, "releases/", test_share="0.8", seed="0").url.split("/")[-2],
        "spooled": send(
            curator, "batches/", file={"name": "a.csv", "mimeType": "text/csv", "buffer": b"a,b\nx,y"}
        ).url.split("/")[-2],
        "token": send(curator, "people/", invite="", roles="labeler").text().split("/join/")[1].split("/")[0],
    }
    found = {}
    for route, method, who in routes.table():
        if method == "GET" and not route.startswith("/api") and not route.endswith(NO_PAGE):
            page = pages[ROLES["C" if "C" in who else who[0]]]
            url = installation.url + routes.url_of(route, ids) + "?baseline=1" * route.endswith("<run_id>/")
            assert page.goto(url, wait_until="networkidle").ok, route
            page.add_style_tag(content="* { transition: none !important }")
            page.evaluate(Axe().axe_script)
            for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
                page.emulate_media(color_scheme=scheme)
                for violation in page.evaluate(VIOLATIONS, rules):
                    if violation["impact"] in ("serious", "critical"):
                        found[route, scheme, violation["id"]] = violation["nodes"][0]["html"]
    assert not found, "\n".join(f"{place}: {html}" for place, html in found.items())
