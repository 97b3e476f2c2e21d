import http.cookiejar
import re
import urllib.request

from tests.support.servers import wait_until


def test_the_demo_has_work_for_each_role_and_keeps_to_its_own_folder(installation):
    server = installation.serve("demo")
    pages = {}
    for role, link in wait_until(installation.links, "the links"):
        browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        )
        pages[role] = browser.open(link).read().decode()
        if role == "curator":
            assert browser.open(f"{installation.url}/p/demo/runs/").read().count(b">simulated<") == 2
    assert "61 items" in pages["curator"]
    assert "Contrast twin" in pages["labeler"]
    assert "Start deciding" in pages["adjudicator"]
    for asset in re.findall(r'"(/static/[^"]+)"', pages["labeler"]):
        assert installation.request("GET", asset)[0] == 200
    assert [path.name for path in installation.home.iterdir()] == ["demo"]
    server.terminate()
    assert server.wait() == 0


def test_without_the_model_the_demo_stops_and_names_the_way_on(installation):
    installation.environment |= {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": "empty",
        "TWINSET_CACHE": "empty",
        "TWINSET_NAME_MODEL": "",
    }
    error = installation.run("demo", status=1).stderr
    assert "can't be downloaded" in error
    assert "--deid patterns" in error
