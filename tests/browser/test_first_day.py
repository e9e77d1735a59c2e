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
        "Days": "No days yet",
        "Patterns": "No patterns yet",
        "Routines": "No routines yet",
        "Rooms": "No appliances yet",
        "Memory": "No habits remembered yet",
    }.items():
        view = tab.show(name)
        expect(view).to_contain_text(text)
        expect(view.get_by_role("alert")).to_have_count(0)
        expect(view).not_to_contain_text("Nothing needs you")


def test_a_watch_is_made_on_the_first_day(home, open_tab):
    state = {"state": "off", "attributes": {"device_class": "door", "friendly_name": "Pill box"}}
    home.admin.request("/api/states/binary_sensor.pill_box", state)
    tab = open_tab(home.admin)
    view = tab.show("Now")
    expect(view.get_by_role("region", name="Followed")).to_contain_text("Pill box")
    expect(view).not_to_contain_text("No entity is followed")

    view.get_by_role("button", name="New", exact=True).click()
    tab.dialog.get_by_label("Name").fill("Pills")
    tab.dialog.get_by_label("Pill box opens").check()
    tab.dialog.get_by_label("Deadline").fill("09:00")
    tab.dialog.get_by_role("button", name="Create watch").click()

    expect(view.get_by_role("region", name="Watched routines")).to_contain_text("Pill box opens")


def test_who_is_told_is_tried_out_and_then_chosen(home, open_tab):
    tab = open_tab(home.admin, phone=True)
    told = tab.show("Now").get_by_role("region", name="Who is told")
    told.get_by_role("button", name="Choose").click()
    tab.dialog.get_by_role("group", name="Tell").get_by_role("checkbox").first.check()
    tab.dialog.get_by_role("button", name="Send a test").click()

    expect(tab.dialog.get_by_role("status")).to_have_text("A test was sent")
    assert home.admin.websocket("persistent_notification/get")
    expect(told).to_contain_text("Nobody yet")
    tab.dialog.get_by_role("button", name="Save").click()

    expect(told).to_contain_text("Alerts go to")


def test_the_options_list_what_is_taken_to_be_where(home, open_tab):
    state = {"state": "off", "attributes": {"device_class": "garage_door"}}
    home.admin.request("/api/states/binary_sensor.garage", state)
    home.mine()
    page = open_tab(home.admin).open("/config/integrations/integration/home_rhythms")
    page.get_by_role("button", name="Configure").first.click()
    page.get_by_text("Where things are, and who acts").click()

    expect(page.get_by_role("listitem").filter(has_text="binary_sensor.garage")).to_have_text(
        "binary_sensor.garage: a door that leads outside, because it is a garage door or a gate"
    )
