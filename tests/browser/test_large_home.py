"""With 550 entities and 2,000 patterns, no view fetches more than it shows."""

import json
import time

import pytest
from playwright.sync_api import expect

from demo.instance import Instance
from tests.browser.large_home import large_home, learn

# By view and command: the elements, of which there must be one for each row that was read.
DRAWN = {
    "Now": {
        "alerts": "article.alert",
        "quietened": "[aria-label=Quietened] li",
        "findings": "[aria-label=Trends] li",
        "watches": "li[aria-current]",
        "watch_offers": "details.folded li",
        "exclusions": "[aria-label='Excluded periods'] li",
        "followed": "[aria-label=Followed] li",
    },
    "Patterns": {"sequences": "article.sequence", "patterns": "article.card"},
    "Routines": {"routines": "article"},
    "Rooms": {"rooms": ".heat-map", "appliances": ".band-chart"},
    "Memory": {
        "question_examples": "button.example",
        "conflicts": "article",
        "findings": "[aria-label=Trends] li",
        "timeline": ".track",
        "facts": ".dense li",
    },
}
MOST_BYTES_A_VIEW = 150_000


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Instance(tmp_path_factory.mktemp("large")) as instance:
        now = time.time()
        instance.prepare(large_home(now), now)
        learn(instance.folder / "home_rhythms.db", now)
        yield instance.start()


def test_each_view_draws_every_row_that_it_reads(home, open_tab):
    totals = {}
    for name, selectors in DRAWN.items():
        tab = open_tab(home.admin)  # Its own, so that no late answer to another view is counted.
        view = tab.show(name)
        # A check of the home makes a view read its pages again. Those count once.
        reads = {str({**asked, "id": 0}): (asked, answer) for asked, answer in tab.reads}.values()
        rows = dict.fromkeys(selectors, 0)
        for asked, answer in reads:
            if (command := asked["type"].removeprefix("home_rhythms/")) != "subscribe":
                rows[command] += len(answer["rows"])
                totals[command] = answer["total"]
        assert {key: view.locator(css).count() for key, css in selectors.items()} == rows
        size = sum(len(json.dumps(answer, separators=(",", ":"))) for _, answer in reads)
        print(f"{name}: {sum(rows.values())} rows, {size / 1000:.0f} kB")
        assert size < MOST_BYTES_A_VIEW
    assert totals["followed"] >= 550
    folded = home.admin.websocket("home_rhythms/patterns", folded=True, limit=1)["total"]
    assert 12 < totals["patterns"] < 2000 <= totals["patterns"] + folded


def test_turning_a_page_reads_that_page_alone(home, open_tab):
    tab = open_tab(home.admin)
    view = tab.show("Patterns")
    first = view.locator("h3").all_inner_texts()

    view.get_by_role("button", name="Next page").click()

    total = home.admin.websocket("home_rhythms/patterns", folded=False, limit=1)["total"]
    expect(view.get_by_role("navigation")).to_contain_text(f"13\u201324 of {total:,}")
    assert not set(first) & set(view.locator("h3").all_inner_texts())
    asked = {(one["offset"], one["limit"]) for one, _ in tab.reads if "limit" in one}
    assert asked == {(0, 12), (12, 12)}
