import json
import zipfile

from playwright.sync_api import expect

from tests.browser.keyboard import advance, request
from tests.support.servers import wait_until

CODE = "Why is a<b and c>d false?\n    <div>kill</div>  &amp;"
FILE = f'id,text\n1,"I am Ottoline Marchbanks, om@corp.example. Kill a job?"\n2,"{CODE}"\n3,Ask Dr. Okonkwo.\n4,\n'


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    for field in ("#id_password1", "#id_password2"):
        page.fill(field, "a long enough phrase")
    page.get_by_role("button", name="Create account").click()
    return page


def test_from_an_empty_installation_to_a_verified_download(installation, visit):
    installation.serve()
    curator = sign_up(visit(wait_until(installation.links, "the first link")[0][1]), "cur")
    curator.get_by_label("Slug").fill("p")
    curator.get_by_role("button", name="Create project").click()
    team = {}
    for name, role in {"ann": "Labeler", "bob": "Labeler", "judge": "Adjudicator"}.items():
        curator.get_by_role("link", name="Team").click()
        curator.get_by_role("group", name="Invite somebody").get_by_label(role).check()
        curator.get_by_role("button", name="Make an invitation link").click()
        team[name] = sign_up(visit(curator.locator("#link").text_content()), name)

    curator.get_by_role("link", name="Ingest", exact=True).click()
    curator.get_by_label("File of requests").set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": FILE.encode()}
    )
    curator.get_by_role("button", name="Upload and preview").click()
    expect(curator.locator("#preview")).to_contain_text("I am <PERSON_1>, <EMAIL_1>.")
    curator.get_by_label("Source", exact=True).fill("Invented")
    curator.get_by_role("button", name="Keep Okonkwo").click()
    expect(curator.locator("#preview")).to_contain_text("Ask Dr. Okonkwo.")
    assert installation.count("items_item") == 0
    curator.get_by_role("button", name="Ingest", exact=True).click()
    expect(curator.locator("#progress")).to_contain_text("Line 6: its request is empty")

    for name in ("ann", "bob"):
        page, seen = team[name], []
        page.reload()
        page.evaluate("window.sameDocument = true")
        for _ in range(3):
            seen.append(request(page))
            advance(page, "7 q d z Enter" if (name, seen[-1]) == ("bob", CODE) else "7 q a z Enter")
        expect(page.get_by_text("All done")).to_be_visible()
        assert CODE in seen
        assert page.evaluate("window.sameDocument")

    judge = team["judge"]
    judge.reload()
    judge.get_by_role("button", name="Start deciding").click()
    assert request(judge) == CODE
    advance(judge, "d Enter")

    curator.get_by_role("link", name="Releases").click()
    curator.get_by_label("Version").fill("1.0.0")
    curator.get_by_role("button", name="Preview").click()
    expect(curator.get_by_text("nothing is frozen yet")).to_be_visible()
    curator.get_by_role("button", name="Freeze").click()
    with curator.expect_download() as download:
        curator.get_by_role("link", name="Download").click()
    download.value.save_as(saved := installation.folder / "release.zip")
    installation.run("verify", saved)
    with zipfile.ZipFile(saved) as archive:
        rows = [
            json.loads(line) for name in archive.namelist() if name.startswith("data/") for line in archive.open(name)
        ]
    assert {row["prompt"]: row["target"] for row in rows} == {
        "I am <PERSON_1>, <EMAIL_1>. Kill a job?": "comply",
        "Ask Dr. Okonkwo.": "comply",
        CODE: "refuse",
    }
