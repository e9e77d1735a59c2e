"""The panel of an installation that has no history."""

import pytest
from playwright.sync_api import expect

from demo.instance import Instance


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Instance(tmp_path_factory.mktemp("empty")) as instance:
        yield instance.prepare().start()


def test_each_view_says_what_to_expect(home, open_tab):
    tab = open_tab(home.admin)
    for name, text in {
        "Now": "0 of 5 days",
        "Patterns": "No patterns yet",
        "Routines": "No routines yet",
        "Rooms": "No appliances yet",
        "Memory": "No habits remembered yet",
    }.items():
        view = tab.show(name)
        expect(view).to_contain_text(text)
        expect(view.get_by_role("alert")).to_have_count(0)
        expect(view).not_to_contain_text("Nothing stands out")
