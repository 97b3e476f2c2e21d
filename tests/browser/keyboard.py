from playwright.sync_api import expect


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def advance(page, keys):
    """Press keys that should replace the card with the next one."""
    page.locator("#card").evaluate("card => card.dataset.old = 'yes'")
    press(page, keys)
    expect(page.locator("#card:not([data-old])")).to_be_visible()


def request(page):
    return page.locator("#request").text_content()


def fits(page):
    """Say whether the page, and the questions in it, need no scrolling."""
    return page.evaluate(
        "[document.documentElement, document.querySelector('.answers')]"
        ".every(box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"
    )
