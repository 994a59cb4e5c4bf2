"""What a person does in the console. `interop.rs` runs one scenario at a time.

Any script error, breach of the content security policy, or request to another site fails it.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile

from playwright.sync_api import expect, sync_playwright

URL, TOKEN, MARKUP = (os.environ[name] for name in ("KEELSON_URL", "KEELSON_TOKEN", "MARKUP"))
PATIENCE = 120_000


def hand_over():
    """Lets the test act, and waits until it has."""
    print(flush=True)
    sys.stdin.readline()


def sign_in(page, token=TOKEN, path=""):
    page.goto(f"{URL}/console/{path}")
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("navigation", name="Sections")).to_be_visible()


def follow(page, name, within="main"):
    page.locator(within).get_by_role("link", name=name).first.click()


def section(page, name):
    follow(page, name, ".menu")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    """Presses a button, and the same again in the dialog that asks."""
    press(page, name)
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def has_status(page, status):
    expect(page.locator(".title .badge")).to_have_text(status)


def node(page, name):
    return page.locator(".node").filter(has=page.get_by_text(name, exact=True))


def signing_in(page, link):
    page.goto(link)
    expect(page.locator(".who")).to_have_text("dev")
    assert page.url == f"{URL}/console/"
    assert page.evaluate("document.cookie") == ""
    press(page, "Sign out")
    expect(page.get_by_label("Token")).to_be_visible()
    assert page.context.cookies() == []

    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("The link has been used")
    page.get_by_label("Token").fill("klsn_wröng")
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("The token is unknown")

    sign_in(page, path="operations")
    expect(page.get_by_text("Nothing has run yet")).to_be_visible()
    assert TOKEN not in json.dumps(page.context.storage_state())

    # A page outlasts a lost connection, and keeps what is being typed.
    page.get_by_label("Search names").fill("half typed")
    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.get_by_label("Search names")).to_have_value("half typed")
    expect(page.get_by_label("Search names")).to_be_focused()

    hand_over()
    expect(page.get_by_role("alert")).to_contain_text("The session has ended")


def publishing(page, domain):
    sign_in(page, path="sites")
    follow(page, "docs")
    confirm(page, "Roll back")
    expect(page.locator("tbody tr").last).to_contain_text("Production")
    with page.context.expect_page() as preview:
        follow(page, "Open")
    expect(preview.value.locator("body")).to_have_text("ran")
    assert preview.value.evaluate("[localStorage.length, opener]") == [0, None]
    preview.value.close()

    follow(page, "next")
    expect(page.get_by_text("<b>.txt")).to_be_visible()
    confirm(page, "Promote")
    follow(page, "Pending review")
    expect(page.get_by_text("You cannot approve this")).to_be_visible()

    section(page, "Domains")
    follow(page, domain)
    expect(page.get_by_text("keelson-verification=")).to_be_visible()
    confirm(page, "Verify")
    has_status(page, "Active")


def plan_storage(page):
    sign_in(page, path="blueprints")
    follow(page, "storage")
    press(page, "Plan")
    dialog = page.get_by_role("dialog")
    press(dialog, "Plan")
    expect(dialog.get_by_role("alert")).to_contain_text("size")
    dialog.get_by_label("Variables").fill("size=20")
    press(dialog, "Plan")
    has_status(page, "Ready")


def applying(page):
    plan_storage(page)
    expect(page.locator(".diff article")).to_contain_text(["20", "(known after apply)"])
    confirm(page, "Apply")
    expect(node(page, "disk")).to_contain_text("Running")
    expect(node(page, "backup")).to_contain_text("Waiting")
    expect(page.locator(".edge")).to_have_count(1)
    hand_over()
    has_status(page, "Succeeded")
    expect(node(page, "backup")).to_contain_text("Succeeded")
    follow(page, "Timeline")
    expect(page.locator(".timeline .work")).to_have_count(2)


def drifting(page):
    plan_storage(page)
    expect(page.locator(".diff dd")).to_have_text("5 → 20")
    follow(page, "default/storage")
    expect(page.get_by_text("1 resource changed outside Keelson")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="Drifted")).to_contain_text("disk")


def watching(page):
    sign_in(page)
    follow(page, "default/storage is unhealthy")
    lane = page.get_by_role("row").filter(has_text="disk")
    expect(lane).to_contain_text("Drifted")
    expect(lane).to_contain_text("body changed")
    confirm(page, "Disable")
    section(page, "Overview")
    has_status(page, "Nothing needs you")
    section(page, "Inventory")
    confirm(page, "Remove")
    expect(page.get_by_text("Nothing is live")).to_be_visible()


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(50):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def recovering(page, id):
    sign_in(page)
    tab_to(page, page.get_by_role("link", name="lost is stuck"))
    page.keyboard.press("Enter")
    has_status(page, "Needs attention")
    tab_to(page, page.get_by_role("button", name="Recover"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("radio", name="adopt it"))
    page.keyboard.press("Space")
    page.keyboard.press("Tab")
    page.keyboard.type(id)
    page.keyboard.press("Enter")
    has_status(page, "Succeeded")
    section(page, "Overview")
    has_status(page, "Nothing needs you")


def reviewing(page, author):
    sign_in(page, author, "reviews")
    follow(page, "default/wanted")
    expect(page.get_by_text("You cannot approve this")).to_be_visible()
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)
    press(page, "Sign out")
    expect(page.get_by_label("Token")).to_be_visible()

    sign_in(page)
    for name, button, status in [
        ("default/unwanted", "Reject", "Rejected"),
        ("default/wanted", "Approve", "Approved"),
    ]:
        section(page, "Reviews")
        follow(page, name)
        expect(page.locator(".diff")).to_contain_text(MARKUP)
        page.get_by_label("Notes").fill(MARKUP)
        page.get_by_role("checkbox", name="Apply plan").check()
        page.keyboard.press("Enter")  # It must not press the first button, which rejects.
        press(page, button)
        has_status(page, status)
        expect(page.get_by_role("region", name="Decision")).to_contain_text(MARKUP)
    hand_over()
    confirm(page, "Execute")
    expect(page.get_by_role("region", name="Decision")).to_contain_text("Succeeded")


def storing(page):
    sign_in(page)
    section(page, "Buckets")
    dialog = page.get_by_role("dialog")
    press(page, "New bucket")
    dialog.get_by_label("Name").fill("photos")
    press(dialog, "New bucket")
    has_status(page, "Active")
    confirm(page, "Turn versioning on")
    expect(page.get_by_role("button", name="Turn versioning off")).to_be_visible()

    press(page, "Sign a URL")
    dialog.get_by_label("Key").fill("../other")
    press(dialog, "Sign")
    expect(dialog.get_by_role("alert")).to_contain_text("another key")
    dialog.get_by_label("Key").fill("my cat.jpg")
    press(dialog, "Sign")
    expect(dialog.get_by_label("URL")).to_have_value(re.compile(r"/my%20cat\.jpg\?X-Amz-"))
    press(dialog, "Close")
    confirm(page, "Delete")
    expect(page.get_by_role("heading", level=1)).to_have_text("No such bucket")

    section(page, "Queues")
    follow(page, "1")
    confirm(page, "Redrive")
    expect(page.get_by_text("No task of this queue has failed")).to_be_visible()


def markup(page, group, run):
    def shown_in(*selectors):
        for selector in selectors:
            expect(page.locator(selector).last).to_contain_text(MARKUP)
        expect(page.locator("main img, main b, dialog img, dialog b")).to_have_count(0)

    sign_in(page)
    shown_in(".entries")
    page.keyboard.press("/")
    page.keyboard.type(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(3)  # The group, its step, and the run's.
    shown_in("td a", ".clamped >> nth=0")
    page.goto(f"{URL}/console/operations/{group}")
    shown_in("h1", ".node", ".chip")
    for view, selector in [("Timeline", ".timeline"), ("Events", "td .verbatim >> nth=0")]:
        follow(page, view)
        shown_in(selector)
    press(page, "Retry")
    shown_in("dialog h2")
    page.goto(f"{URL}/console/runs/{run}")
    shown_in(".notice strong", ".notice p", ".node", "tbody")
    # Even a mistake in a page could not make markup of text.
    tried = "text => { try { document.body.innerHTML = text } catch (error) { return error.name } }"
    page.remove_listener("console", note_message)
    assert page.evaluate(tried, MARKUP) == "TypeError"


def touring(page):
    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url

    page.set_viewport_size({"width": 390, "height": 800})
    sign_in(page)
    for name in page.locator(".menu a").all_inner_texts():
        section(page, name)
        fits()

    section(page, "Workflows")
    follow(page, "saga")
    press(page, "Start a run")
    long = "123456789012345678901234567890"
    page.get_by_label("Input").fill(f'{{"trip": "oslo", "card": "declined", "n": {long}}}')
    press(page.get_by_role("dialog"), "Start a run")
    has_status(page, "Failed")
    expect(node(page, "Pay")).to_contain_text("error caught")
    expect(node(page, "CancelHotel")).to_contain_text("Succeeded")
    expect(page.locator(".edge[data-taken]")).to_have_count(5)
    expect(page.locator(".edge")).to_have_count(6)
    expect(page.get_by_role("region", name="Input")).to_contain_text(long)
    fits()

    section(page, "Schedules")
    follow(page, "yearly")
    confirm(page, "Run now")
    expect(page.get_by_text("Run by hand")).to_be_visible()
    confirm(page, "Pause")
    section(page, "Queues")
    confirm(page, "Pause")
    section(page, "Operations")
    follow(page, "count")
    confirm(page, "Cancel operation")
    confirm(page, "Retry")
    fits()
    section(page, "Audit log")
    expect(page.locator("tbody tr").first).to_contain_text("operation.retry")

    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    press(page, "Switch between light and dark")
    page.reload()
    assert page.evaluate(background) != light


def invoking(page):
    def invoke():
        press(page, "Invoke")
        page.get_by_label("Event").fill('{"items": [{"sku": "tea", "quantity": 3}]}')
        press(page.get_by_role("dialog"), "Invoke")

    sign_in(page)
    section(page, "Functions")
    follow(page, "price")
    shown = page.get_by_role("region", name="Latest invocation")
    invoke()
    expect(shown).to_contain_text("TypeError")
    expect(shown).to_contain_text(MARKUP)
    confirm(page, "Make live")
    expect(page.get_by_text("Version 1 is live", exact=True)).to_be_visible()
    invoke()
    expect(shown).to_contain_text("3 of tea")
    expect(shown).to_contain_text('"cents": 1350')
    page.get_by_role("row").filter(has_text="Failed").get_by_role("link").click()
    expect(page.get_by_role("region", name="Invocation", exact=True)).to_contain_text("TypeError")


def large(page, group):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    sign_in(page, path=f"operations/{group}")
    expect(page.get_by_role("link", name="All 50,000")).to_be_visible()
    expect(page.locator(".node")).to_have_count(100)
    assert page.locator("*").count() < 2000
    assert not [url for url in asked if re.search("cursor|events", url)]
    follow(page, "Next page")
    expect(page.locator(".node").first).to_contain_text("step-100")
    follow(page, "Waiting 1")
    node(page, "step-49999").click()
    confirm(page, "Approve")
    has_status(page, "Succeeded")


def decode(image):
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        file.write(image)
        file.flush()
        command = ["zbarimg", "--quiet", "--raw", "--nodbus", file.name]
        return subprocess.check_output(command, text=True).strip()


def scanning(page, link):
    sign_in(page)
    section(page, "QR codes")
    follow(page, "shop")
    press(page, "New code")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Destination").fill("ftp://example.com")
    press(dialog, "New code")
    expect(dialog.get_by_role("alert")).to_contain_text("https://")
    dialog.get_by_label("Destination").fill("https://example.com")
    press(dialog, "New code")
    expect(page.locator("tbody tr")).to_contain_text(["Draft", MARKUP])
    follow(page, "Scans")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.go_back()

    follow(page, "menu")
    assert decode(page.get_by_role("img", name=link).screenshot()) == link
    with page.expect_download() as saved:
        press(page, "Save PNG")
    assert decode(saved.value.path().read_bytes()) == link
    press(page, "Request a change")
    dialog.get_by_label("Destination").fill("https://example.com/dinner")
    press(dialog, "Request a change")
    expect(page.get_by_role("region", name="Latest mutation requests")).to_contain_text("dinner")
    confirm(page, "Pause")
    has_status(page, "Paused")


faults = []


def note_message(message):
    # Chromium also logs each refused request, which some scenarios mean to cause.
    if message.type == "error" and not message.text.startswith("Failed to load resource"):
        faults.append(message.text)


def main(scenario, given):
    program = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("console", note_message)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(URL) or faults.append(sent.url))
        try:
            globals()[scenario](page, **json.loads(given))
        finally:
            print(page.url, faults, page.inner_text("body")[:2000], sep="\n", file=sys.stderr)
    assert not faults


main(*sys.argv[1:])
