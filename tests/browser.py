import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SEEDED = "import bot.app, bot.cli; dice = bot.app.RandomDice({}); bot.app.RandomDice = lambda: dice; bot.cli.app()"


class Screen:
    """The practice table in a browser."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > *")

    @property
    def last(self):
        return self.messages.last

    @property
    def card(self):
        """The newest message that has buttons."""
        return self.messages.filter(has=self.page.locator(".component-button")).last

    @property
    def labels(self):
        return [label.strip() for label in self.card.locator(".component-button").all_inner_texts()]

    def view_as(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self._settle()

    def click(self, label):
        """Press the newest button with this label."""
        self._act(self.messages.get_by_role("button", name=label, exact=True).last.click)

    def choose(self, placeholder, label):
        self.messages.get_by_role("combobox", name=placeholder).last.click()
        self._act(self.page.get_by_role("option", name=label).first.click)

    def run(self, command, **options):
        """Type a slash command. Only its required options can be given."""
        self.page.locator("#channel-composer-input").fill(f"/{command}")
        self.page.get_by_role("option", name=f"/{command} ").first.click()
        for name, value in options.items():
            self.page.get_by_label(re.compile(rf"^{name}(, required)?$")).fill(str(value))
        self._act(self.page.locator("#send-message").click)

    def shows(self, text):
        """Whether a message has this text now, or gets it within a few seconds."""
        with suppress(Timeout):
            self.messages.filter(has_text=text).first.wait_for(state="attached", timeout=5000)
            return True
        return False

    def screenshot(self, path):
        self.last.scroll_into_view_if_needed()
        self.page.screenshot(path=path)

    def _act(self, action):
        with self.page.expect_response(lambda response: response.url.endswith("/action")):
            action()
        self._settle()

    def _settle(self):
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
        self.page.wait_for_timeout(150)


@contextmanager
def practice_table(system="corpses", *, seed=1, width=1100, height=900):
    """Run `endround practice` with seeded dice, and open its page."""
    command = [sys.executable, "-c", SEEDED.format(seed), "practice", "--system", system, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, sync_playwright() as playwright:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(address)
            screen = Screen(page)
            expect(screen.last).to_be_visible()
            yield screen
        finally:
            process.terminate()
