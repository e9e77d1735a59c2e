"""Who is sent an alert and when, and what its buttons do."""

from random import Random

import pytest

from tests.integration.notifications.conftest import DOOR

FRIDGE, OPEN = "A fridge or freezer may be failing", "Left open or on"


def buttons(push):
    return [action["title"] for action in push["data"].get("actions", ())]


async def the_alert(home):
    (alert,) = (await home.call("list_alerts"))["alerts"]
    return alert


async def test_nothing_is_sent_until_somebody_is_chosen(home, pixel, trouble, until, hass_storage):
    trouble("cooling_fails", 1)
    await home.set_up()
    await until(1.1)
    await until(6 * 24 + 19)
    assert (await the_alert(home))["open"]
    assert pixel.pushes == []
    assert "home_rhythms.deliveries" not in hass_storage


async def test_an_urgent_alert_rings_both_apps_at_night(home, pixel, iphone, trouble, until):
    trouble("cooling_fails", 3)
    await home.set_up(notify_targets=[pixel.target, iphone.target])
    await until(3)
    await until(4)
    (android,), (apple,), alert = pixel.take(), iphone.take(), await the_alert(home)

    assert (apple["title"], apple["message"]) == (FRIDGE, "Tom & <Jerry>.")
    assert apple["data"]["push"]["interruption-level"] == "critical"
    assert apple["data"]["url"] == f"/home-rhythms/now?alert={alert['id']}"
    assert buttons(apple) == ["OK", "Snooze", "Normal now", "Not useful"]

    assert android["message"] == "Tom &amp; &lt;Jerry&gt;."
    assert android["data"].items() >= {"channel": "alarm_stream", "priority": "high"}.items()
    assert android["data"]["clickAction"] == apple["data"]["url"]
    assert buttons(android) == ["OK", "Snooze", "Not useful"]


@pytest.mark.parametrize(
    ("situation", "button", "offered", "answer", "is_open"),
    [
        ("no_movement", "OK", ["OK", "Snooze", "Not useful"], "ok", True),
        ("left_on", "Normal now", ["OK", "Normal now", "Not useful"], "normal", False),
        ("left_on", "Not useful", ["OK", "Normal now", "Not useful"], "not_useful", False),
        ("guests", "Yes", ["Yes", "No", "Not useful"], "yes", False),
        ("guests", "No", ["Yes", "No", "Not useful"], "no", False),
    ],
)
async def test_a_button_answers_its_alert(
    home, pixel, iphone, trouble, until, situation, button, offered, answer, is_open
):
    trouble(situation, 12)
    await home.set_up(notify_targets=[pixel.target, iphone.target])
    await until(12)
    (push,), _ = pixel.take(), iphone.take()
    assert buttons(push) == offered
    await pixel.press(push, button)
    await until(18)

    alert = await the_alert(home)
    assert (alert["answer"], alert["open"]) == (answer, is_open)
    # What was answered away is taken off the other phone, and is no all-clear.
    assert iphone.titles() == ([] if is_open else ["clear_notification"])


async def test_a_button_counts_only_from_somebody_who_was_sent_the_alert(
    home, pixel, register, hass_read_only_access_token, trouble, until
):
    lodger = await register("Lodger", token=hass_read_only_access_token)
    trouble("left_on", 5)
    await home.set_up(notify_targets=[pixel.target])
    await until(5)
    alert_id = (await the_alert(home))["id"]
    await pixel.fire(f"HOME_RHYTHMS:not_useful:{alert_id}")  # It waits for the morning.
    await until(7)
    await lodger.press(pixel.pushes[0], "Not useful")
    for action in (7, "HOME_RHYTHMS:", f"HOME_RHYTHMS:x:{alert_id}", f"HOME_RHYTHMS:no:{alert_id}"):
        await pixel.fire(action)
    assert (await the_alert(home))["answer"] is None


@pytest.mark.parametrize(("ending", "word"), [("ended", "All clear"), ("not_followed", "Closed")])
async def test_the_end_replaces_an_alert_silently(
    home, pixel, iphone, trouble, until, ending, word
):
    trouble("cooling_fails", 2, 3, ending=ending)
    await home.set_up(notify_targets=[pixel.target, iphone.target])
    for hour in (2, 3, 4):
        await until(hour)

    alert, android = pixel.take()
    _, removal, apple = iphone.take()
    assert android["title"] == apple["title"] == f"{word}: {FRIDGE}"
    assert {push["data"]["tag"] for push in (android, removal, apple)} == {alert["data"]["tag"]}
    assert removal["message"] == "clear_notification"
    assert (android["data"]["importance"], apple["data"]["push"]["sound"]) == ("low", "none")
    assert buttons(android) == buttons(apple) == []


async def test_a_notable_alert_waits_for_the_morning_if_it_lasts(home, pixel, trouble, until):
    trouble("guests", 1, 3)
    trouble("left_on", 2)
    await home.set_up(notify_targets=[pixel.target], quiet_until="06:32:00")
    for hour in (1, 2, 3, 6.5):
        await until(hour)
    assert pixel.pushes == []
    await until(6 + 32 / 60)
    assert pixel.titles() == [OPEN]


async def test_an_alert_that_turns_urgent_is_sent_again_and_goes_on(
    home, pixel, iphone, trouble, until
):
    trouble("left_on", 12)
    trouble("cooling_fails", 14)
    await home.set_up(notify_targets=[pixel.target], escalation_targets=[iphone.target])
    await until(12)
    await until(13)
    await pixel.press(pixel.take()[0], "OK")
    await until(14)
    assert (pixel.titles(), iphone.titles()) == ([FRIDGE], [])
    await until(14.25)
    assert (pixel.titles(), iphone.titles()) == ([], [FRIDGE])


async def test_an_unanswered_alert_goes_to_the_second_person_across_restarts(
    home, pixel, register, hass_read_only_access_token, trouble, until
):
    neighbour = await register("Neighbour", token=hass_read_only_access_token)
    trouble("no_movement", 3, 5)
    await home.set_up(notify_targets=[pixel.target], escalation_targets=[neighbour.target])
    await until(3)
    await home.reload()
    await until(3.24)
    assert neighbour.pushes == []
    await home.reload()
    await until(3.25)
    await home.reload()
    (push,) = neighbour.take()
    assert push["message"].endswith("Nobody has answered this alert.")
    await neighbour.press(push, "OK")
    assert (await the_alert(home))["answer"] == "ok"

    await home.unload()
    home.skip_to(home.at(0, 5.5))
    await home.set_up()
    await home.reload()
    assert pixel.titles() == ["No movement", "All clear: No movement"]
    assert neighbour.titles() == ["All clear: No movement"]


async def test_a_snoozed_alert_comes_back_and_only_then_goes_on(
    home, pixel, iphone, trouble, until
):
    trouble("no_movement", 3)
    await home.set_up(notify_targets=[pixel.target], escalation_targets=[iphone.target])
    await until(3)
    await pixel.press(pixel.take()[0], "Snooze")
    await until(4.99)
    assert pixel.pushes == iphone.pushes == []
    await home.reload()
    await until(5)
    assert (pixel.titles(), iphone.titles()) == (["No movement"], [])
    await until(5.25)
    assert (pixel.titles(), iphone.titles()) == ([], ["No movement"])


async def test_a_door_at_night_rings_and_goes_on_although_it_is_over_at_once(
    home, pixel, iphone, trouble, until
):
    trouble("door_at_odd_hour", 2.98, 2.99)
    await home.set_up(notify_targets=[iphone.target], escalation_targets=[pixel.target])
    await until(3)
    assert iphone.titles() == ["A door at an unusual hour"]
    await until(3.25)
    await pixel.press(pixel.take()[0], "OK")
    assert pixel.titles() == ["All clear: A door at an unusual hour"]


async def test_what_was_found_in_the_past_is_never_sent(home, pixel, trouble, until):
    trouble("cooling_fails", -5, 9)
    await home.set_up(notify_targets=[pixel.target])
    await until(8)
    assert not (await the_alert(home))["is_news"]
    await until(10)
    assert pixel.pushes == []


async def test_learning_anew_repeats_nothing_and_loses_nothing(home, pixel, trouble, until):
    trouble("no_movement", 1, 26)
    trouble("cooling_fails", 27, 32)
    trouble("guests", 28)
    await home.set_up(notify_targets=[pixel.target])
    for hour in (1, 26, 27, 28):
        await until(hour)
    assert pixel.titles() == ["No movement", "All clear: No movement", FRIDGE]
    await home.call("forget", start="2026-02-28 10:00", end="2026-02-28 11:00")
    for hour in (29, 31, 32):
        await until(hour)
    assert pixel.titles() == ["Do you have guests?", f"All clear: {FRIDGE}"]


async def test_a_late_watch_is_sent_at_its_deadline(home, pixel, until):
    await home.seed(
        DOOR, home.pulses([home.at(day, 8) for day in range(-9, 0)], home.at(-9)), "door"
    )
    watch = {"name": "Pills", "events": [DOOR], "deadline": "09:02"}
    await home.set_up([watch], notify_targets=[pixel.target])
    await until(9)
    await home.wait(121)
    (push,) = pixel.take()
    assert push["message"].startswith("Pills")
    home.set(DOOR, "on")
    await home.wait(2)
    assert pixel.titles() == ["All clear: A routine is late"]


@pytest.mark.parametrize("seed", range(2))
async def test_restarts_at_any_moment_change_nothing_that_is_sent(
    home, pixel, register, trouble, until, seed
):
    second, random = await register("Second"), Random(seed)
    trouble("no_movement", 5, 6)
    trouble("left_on", 6.5, 8)
    await home.set_up(notify_targets=[pixel.target], escalation_targets=[second.target])
    for quarter in range(19, 34):
        home.begin_moving_to(home.at(0, quarter / 4))
        if random.random() < 0.5:
            for _ in range(random.randrange(4)):  # Some way into the work that is now due.
                await home.coordinator.async_read(lambda scene: None)
            await home.reload()
        await home.settle()
    assert second.titles() == ["No movement", "All clear: No movement"]
    assert pixel.titles() == ["No movement", "All clear: No movement", OPEN, f"All clear: {OPEN}"]
