"""Uses the pane and the web page as a person would."""

import base64
import json
import time
from pathlib import Path

from playwright.sync_api import expect

from addin.running import PATIENCE_MS, TOKEN

OFFICE_JS = "https://appsforoffice.microsoft.com/lib/1/hosted/"
STAND_IN = Path(__file__).with_name("word")


class View:
    """One browser tab. Script errors, refused content and requests to other hosts are collected in `faults`."""

    def __init__(self, browser, server, token=TOKEN, **options):
        remembered = [{"origin": server.url, "localStorage": [{"name": "linemend.token", "value": token}]}]
        self.server = server
        self.context = browser.new_context(storage_state={"origins": remembered if token else []}, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("dialog", lambda dialog: self.faults.append(dialog.message) or dialog.dismiss())
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        own = (server.url, f"blob:{server.url}", OFFICE_JS)
        self.page.on("request", lambda request: request.url.startswith(own) or self.faults.append(request.url))
        self.rows = self.page.get_by_role("listitem")
        self.alert = self.page.get_by_role("alert")
        self.heading = self.page.get_by_role("heading", level=1)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def row(self, text):
        return self.rows.filter(has_text=text)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (result := condition()):
            assert time.monotonic() < deadline, "It never happened."
            self.page.wait_for_timeout(20)
        return result

    def hang(self, pattern):
        """Leaves such requests unanswered. Gives the list that they are added to."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        return held

    def plant(self, suggestions=(), notices=()):
        """Decides what the next job finds, so that a test does not depend on the model."""
        self.server.planted.write_text(json.dumps({"suggestions": suggestions, "notices": notices}))
        return self

    @property
    def ticks(self):
        return [box.is_checked() for box in self.page.get_by_role("list").get_by_role("checkbox").all()]

    @property
    def token(self):
        return self.page.evaluate("localStorage['linemend.token']")

    def pair(self, code):
        self.page.locator("#code").fill(code)
        self.page.keyboard.press("Enter")


class Pane(View):
    """The pane, in the stand-in for Word. `word` sets that up: see `Setup` in word/types.d.ts."""

    def __init__(self, browser, server, docx, word=None, **options):
        super().__init__(browser, server, **{"viewport": {"width": 320, "height": 680}} | options)
        self.context.route(f"{OFFICE_JS}*", _from_stand_in)
        self.said = self.page.locator(".said")
        self.open(docx, word)

    def open(self, docx, word=None):
        setup = {"docx": base64.b64encode(docx).decode()} | (word or {})
        self.page.add_init_script(f"window.setup = {json.dumps(setup)}")
        self.page.goto(f"{self.server.url}/pane/pane.html")
        expect(self.heading).to_be_visible()

    def check(self):
        self.page.locator(".primary").click()
        expect(self.page.locator(".review, .success, .error, .warning").first).to_be_visible()
        return self

    def start_applying(self):
        self.page.locator("footer > .primary").click()

    def tick_all(self):
        self.page.locator(".all input").check()
        return self

    def finished(self):
        expect(self.page.locator(".summary, .success")).to_be_visible()
        return self

    def apply(self):
        self.start_applying()
        return self.finished()

    def find_word(self):
        self.page.locator(".welcome > .button:not(.link)").last.click()
        expect(self.page.locator("#query")).to_be_visible()
        return self.settled()

    def search(self, query):
        self.page.locator("#query").fill(query)
        self.page.keyboard.press("Enter")
        return self.settled()

    def pick(self, term):
        self.page.locator(".term").get_by_text(term, exact=True).click()
        return self.settled()

    def choose(self, term):
        return self.search(term).pick(term)

    def settled(self):
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        return self

    def word(self, expression, *arguments):
        return self.page.evaluate(f"(given) => standIn.{expression}" + "(...given)" * bool(arguments), arguments)

    @property
    def document(self):
        return base64.b64decode(self.word("save()"))

    def open_copy(self):
        self.button("Open as a copy").click()
        return base64.b64decode(self.until(lambda: self.word("openedDocuments.pop()")))


def _from_stand_in(route):
    file = STAND_IN / route.request.url.removeprefix(OFFICE_JS)
    route.fulfill(path=file, content_type="text/javascript", headers={"Access-Control-Allow-Origin": "*"})


class WebPage(View):
    def __init__(self, browser, server, path="/", **options):
        super().__init__(browser, server, **{"viewport": {"width": 1200, "height": 760}} | options)
        self.page.goto(server.url + path)
        self.text = self.page.locator(".preview")

    def choose(self, files):
        chosen = [
            {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()
        ]
        self.page.locator("input[type=file]").set_input_files(chosen)
        return self

    def paste(self, text):
        self.page.locator("textarea").fill(text)
        self.page.locator(".intake form button").click()
        return self

    def ready(self, files=1):
        expect(self.page.locator(".tab .count")).to_have_count(files)
        return self

    def copy_text(self):
        self.button("Copy text").click()
        expect(self.button("Copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def download(self, button):
        with self.page.expect_download() as started:
            self.button(button).click()
        return started.value.suggested_filename, started.value.path().read_bytes()
