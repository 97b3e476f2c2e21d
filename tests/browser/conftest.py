import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Browser tests were skipped: Chromium is not on PATH, and CHROMIUM doesn't name it.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(chromium):
    """Open an address as a new visitor. A script error or a breach of the content security policy fails the test."""
    contexts, errors = [], []

    def open_page(url, **options):
        contexts.append(chromium.new_context(**{"viewport": {"width": 1366, "height": 768}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def site(installation, visit):
    """A served project, in which `sign_in` opens a page as one of its people."""
    installation.tokens = installation.create(ann="labeler", bob="labeler", judge="adjudicator", cur="curator privacy")
    script = (
        "from projects import people as p\nfor name in ('ann', 'bob', 'judge', 'cur'):\n"
        "  print(name, p.make_link('demo', project=p.find_project('p'), user=p.find_user(name)))"
    )
    installation.link = {
        n: installation.url + path for n, path in map(str.split, installation.shell(script).splitlines())
    }
    installation.sign_in = lambda name, **options: visit(installation.link[name], **options)
    installation.serve()
    return installation
