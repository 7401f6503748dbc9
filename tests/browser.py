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

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.messages = page.locator("#channel-message-list > *")
        self.composer = page.locator("#channel-composer-input")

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

    def another_tab(self):
        return open_page(self.page.context, self.address)

    def view_as(self, name):
        self._act(lambda: self.page.locator("#viewer-picker").select_option(label=name))

    def go_to(self, channel):
        self._act(lambda: self.page.locator("#channel-picker").select_option(label=channel))

    def click(self, label):
        """Press the newest button with this label."""
        self._act(self.messages.get_by_role("button", name=label, exact=True).last.click)

    def choose(self, placeholder, label):
        self.messages.get_by_role("combobox", name=placeholder).last.click()
        self._act(self.page.get_by_role("option", name=label).first.click)

    def type(self, line):
        self.composer.fill(line)
        self._act(lambda: self.composer.press("Enter"))

    def pick(self, command, **options):
        """Pick a slash command from the list, and fill in its required options."""
        self.composer.fill(f"/{command}")
        self.page.get_by_role("option", name=f"/{command} ").first.click()
        for name, value in options.items():
            self.page.get_by_label(re.compile(rf"^{name}(, required)?$")).fill(str(value))

    def send(self):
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
        expect(self.page.locator("#send-message")).to_be_enabled()  # which it is once the answer is drawn
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")


def open_page(context, address):
    screen = Screen(context.new_page(), address)
    screen.page.goto(address)
    expect(screen.last).to_be_visible(timeout=20_000)
    screen.page.set_default_timeout(15_000)
    screen._settle()
    return screen


@contextmanager
def practice_table(system="corpses", *, seed=1, width=1100, height=900):
    """Run `endround practice` with seeded dice, and open its page."""
    command = [sys.executable, "-c", SEEDED.format(seed), "practice", "--system", system, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, sync_playwright() as playwright:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield open_page(browser.new_context(viewport={"width": width, "height": height}), address)
        finally:
            process.terminate()
