"""The weekly summary, and the quiet hours that it shares with notable alerts."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from custom_components.home_rhythms.engine.model.clock import Clock
from custom_components.home_rhythms.notifications.choice import Choice
from tests.integration.lives import seed_routine
from tests.integration.test_blueprints import TO_PHONE, use

SUNDAY = 6 * 24


@pytest.mark.parametrize("wanted", [True, False])
async def test_it_is_sent_once_on_sunday_evening_even_after_a_restart(
    home, pixel, iphone, until, wanted
):
    await home.set_up(
        notify_targets=[pixel.target], escalation_targets=[iphone.target], weekly_summary=wanted
    )
    await until(SUNDAY + 17.9)
    assert pixel.pushes == []
    await home.unload()
    home.skip_to(home.at(6, 23))
    await home.set_up()
    assert pixel.pushes == []
    await until(SUNDAY + 31)
    await home.reload()
    await until(SUNDAY + 42)
    assert [push["message"] for push in pixel.take()] == ["Nothing was noticed this week."] * wanted
    await until(2 * SUNDAY + 24 + 18)
    assert (pixel.titles(), iphone.titles()) == (["The week at home"] * wanted, [])


async def test_alerts_lead_it_with_one_line_each(home, trouble, until):
    await seed_routine(home, last_day=-30)
    trouble("no_movement", 1, 2)
    trouble("guests", 3, 30)
    trouble("left_on", 40)
    trouble("cooling_fails", 41)
    await home.set_up()
    await until(48)
    week = await home.call("get_weekly_summary", limit=500)
    lines = week["message"].splitlines()
    assert lines[0] == "- Now: Tom & <Jerry>. (First noticed on Tue 3 Mar.)"
    assert [line for line in lines[1:] if "Tom" in line] == [
        "- Mon 2 Mar: Tom & <Jerry>.",
        "- Mon 2 Mar to Tue 3 Mar: Tom & <Jerry>.",
    ]
    short = await home.call("get_weekly_summary", limit=2)
    assert short["message"].splitlines() == [*lines[:2], f"And {week['total'] - 2} more."]


@pytest.mark.parametrize(
    ("start", "end", "moment", "expected"),
    [
        ("22:00", "07:00", "03-02 21:59", "03-02 21:59"),
        ("22:00", "07:00", "03-02 22:00", "03-03 07:00"),
        ("22:00", "07:00", "03-29 01:00", "03-29 07:00"),  # The clocks go forward in between.
        ("13:00", "15:00", "03-02 14:00", "03-02 15:00"),
        ("13:00", "15:00", "03-02 03:00", "03-02 03:00"),
        ("07:00", "07:00", "03-02 07:00", "03-02 07:00"),
    ],
)
def test_quiet_hours_end_by_the_homes_clock(start, end, moment, expected):
    zone = ZoneInfo("Europe/Berlin")
    given, wanted = (
        datetime.fromisoformat(f"2026-{text}").replace(tzinfo=zone).timestamp()
        for text in (moment, expected)
    )
    assert (
        Choice(quiet_from=start, quiet_until=end).outside_quiet_hours(Clock(zone), given) == wanted
    )


async def test_the_blueprint_shows_even_an_empty_week_when_it_is_run_by_hand(home, hass, entry):
    sent = await use(home, "weekly_digest", notify=TO_PHONE)
    await hass.services.async_call("automation", "trigger", {"entity_id": "all"}, blocking=True)
    assert [call.data["message"] for call in sent] == ["Nothing was noticed this week."]
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)
