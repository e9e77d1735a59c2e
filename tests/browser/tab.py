"""A browser tab that records its errors, its requests and what it reads over the websocket."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

VIEWS = ("Now", "Days", "Patterns", "Routines", "Rooms", "Memory")
# Generous, because the machine may be running other tests.
PATIENCE_MS = 60_000


class Tab:
    def __init__(self, browser, user, phone=False, dark=False):
        """`user` is a client of the demo, or None for a page outside Home Assistant."""
        self.user, self.errors, self.foreign_requests, self.reads = user, [], [], []
        self._asked = {}
        context = browser.new_context(
            viewport={"width": 360, "height": 780} if phone else {"width": 1440, "height": 900},
            color_scheme="dark" if dark else "light",
            # Far from the home, whose clock every time must be on.
            timezone_id="Pacific/Honolulu",
            locale="en-GB",
            service_workers="block",
        )
        if user:
            context.add_init_script(user.browser_login_script())
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", self._console)
        page.on("pageerror", lambda error: self._error(error.message, error.stack or ""))
        page.on("request", self._request)
        page.on("websocket", self._websocket)

    def open(self, path="/home-rhythms"):
        self.page.goto(self.user.url + path)
        return self.page

    def show(self, view):
        """Go to a view of the panel, and wait until it has read all its pages."""
        if "/home-rhythms" not in self.page.url:
            self.open(f"/home-rhythms/{view.lower()}")
        self.page.get_by_role("navigation", name="Home Rhythms").get_by_text(view).click()
        element = self.page.locator(f"home-rhythms-{view.lower()}")
        expect(element.locator(".pages").first).to_be_attached()
        expect(element.locator('[aria-busy="true"]')).to_have_count(0)
        return element

    def show_log(self):
        """Go to Now, and unfold its log of findings."""
        view = self.show("Now")
        if not view.get_by_role("region", name="Going on").count():
            view.get_by_role("heading", name="Everything noticed").click()
        expect(view.get_by_role("region", name="Going on")).to_be_visible()
        expect(view.locator('[aria-busy="true"]')).to_have_count(0)
        return view

    def card(self, view, search, *titles):
        """Search a view, and return the card whose heading has all these titles."""
        element = self.show(view)
        element.get_by_label("Search").fill(search)
        cards = element.locator("article")
        for title in titles:
            cards = cards.filter(has=self.page.locator("h3", has_text=title))
        return cards.first

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def _console(self, message):
        if message.type == "error":
            self._error(message.text, message.location["url"])

    def _error(self, text, source):
        if self.user is None or "home_rhythms" in text + source:
            self.errors.append(text)

    def _request(self, request):
        address = urlsplit(request.url)
        home = self.user and urlsplit(self.user.url).netloc
        if address.scheme.startswith("http") and address.netloc != home:
            self.foreign_requests.append(request.url)

    def _websocket(self, socket):
        self.socket = socket
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, text):
        message = json.loads(text)
        if message["type"].startswith("home_rhythms/"):
            self._asked[message["id"]] = message
        else:
            self._asked.pop(message.get("id"), None)

    def _received(self, text):
        messages = json.loads(text)
        for message in messages if isinstance(messages, list) else [messages]:
            answer = message.get("result") or message.get("event")
            if answer and message["id"] in self._asked:
                self.reads.append((self._asked[message["id"]], answer))
