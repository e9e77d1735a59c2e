"""The panel's and the card's commands: what they return, and to whom."""

import pytest
from homeassistant.auth.models import Group
from homeassistant.components.websocket_api import DOMAIN as WEBSOCKET
from pytest_homeassistant_custom_component.common import CLIENT_ID, MockUser

from custom_components.home_rhythms.engine.text import Style, Writer

DOOR, MOTION, PERSON = "binary_sensor.door", "binary_sensor.motion", "person.ana"
WATCH = {"name": "Door", "events": [f"{DOOR}:opened"]}
PANEL_COMMANDS = {
    "subscribe": {},
    "card/choices": {},
    "notifications": {},
    "choose_notifications": {"choice": {}},
    "create_watch": {"watch": WATCH},
    "alerts": {"limit": 5, "group": "open"},
    "quietened": {"limit": 5},
    "findings": {"limit": 5, "group": "open"},
    "days": {"days": 7},
    "summary": {},
    "choose_roles": {},
    "question_examples": {},
    "question_subjects": {},
    "sequences": {"limit": 5},
    "patterns": {"limit": 5},
    "routines": {"limit": 5, "days": 7},
    "rooms": {"limit": 5},
    "appliances": {"limit": 5, "days": 7},
    "facts": {"limit": 5},
    "timeline": {"limit": 5},
    "conflicts": {"limit": 5},
    "followed": {"limit": 5},
    "exclusions": {"limit": 5},
    "watches": {"limit": 5},
    "watch_offers": {"limit": 5},
    "watchable_events": {"limit": 5},
}


@pytest.fixture
async def lived_in(home):
    """Eight days of a door at 07:00, motion at 19:00, and a person who is out from 9 to 17."""
    days, since = range(-8, 0), home.at(-8)
    await home.seed(DOOR, home.pulses([home.at(day, 7) for day in days], since), "door")
    await home.seed(MOTION, home.pulses([home.at(day, 19) for day in days], since), "motion")
    trips = [(home.at(d, hour), to) for d in days for hour, to in ((9, "not_home"), (17, "home"))]
    await home.seed(PERSON, [(since, "home"), *trips])
    await home.set_up()
    return home


@pytest.fixture
def connect(hass, hass_ws_client):
    """Log in as an administrator or, given entities, as a user who may read only those."""

    async def connect(readable=None):
        user = MockUser(is_owner=readable is None).add_to_hass(hass)
        policy = {"entities": {"entity_ids": {name: {"read": True} for name in readable or ()}}}
        user.groups = [Group(name="Some", policy=policy)]
        refresh = await hass.auth.async_create_refresh_token(user, CLIENT_ID)
        client = await hass_ws_client(hass, hass.auth.async_create_access_token(refresh))

        async def send(command, **fields):
            await client.send_json_auto_id({"type": f"home_rhythms/{command}", **fields})
            return await client.receive_json()

        async def overviews():
            """All that have been sent since the last look."""
            await client.send_json_auto_id({"type": "ping"})
            found = []
            while (message := await client.receive_json())["type"] != "pong":
                found.append(message["event"]["overview"])
            return found

        send.overviews, send.user = overviews, user
        return send

    return connect


async def test_every_command_but_the_cards_is_for_administrators(lived_in, hass, connect):
    ours = {name.partition("/")[2] for name in hass.data[WEBSOCKET] if "home_rhythms/" in name}
    assert ours == {*PANEL_COMMANDS, "card/heat_map", "card/actogram"}
    reader = await connect(readable=[DOOR, MOTION, PERSON])
    for command, fields in PANEL_COMMANDS.items():
        assert (await reader(command, **fields))["error"]["code"] == "unauthorized", command
    assert not lived_in.entry.subentries
    for command, fields in PANEL_COMMANDS.items():
        assert (await (await connect())(command, **fields))["success"], command
        await lived_in.settle()


async def test_the_heat_map_needs_every_entity_that_it_rests_on(lived_in, connect):
    partly, wholly = await connect([DOOR]), await connect([DOOR, MOTION])
    assert (await partly("card/heat_map"))["error"]["code"] == "unauthorized"
    monday = (await wholly("card/heat_map"))["result"]["usual"][0]
    assert monday[19] > monday[3]


async def test_the_actogram_needs_its_entity_and_does_not_tell_what_exists(lived_in, connect):
    send = await connect([DOOR])
    for hidden in (MOTION, "binary_sensor.never_seen"):
        refusal = await send("card/actogram", entity_id=hidden, days=7)
        assert refusal["error"]["code"] == "unauthorized"
    found = (await send("card/actogram", entity_id=DOOR, days=7))["result"]
    assert (found["event"], found["days"][0]["events"]) == (f"{DOOR}:opened", [7 * 3600])


async def test_the_actogram_shows_absences_only_to_those_who_may_see_the_people(lived_in, connect):
    for readable, away in (([DOOR], []), ([DOOR, PERSON], [[9 * 3600, 17 * 3600]])):
        found = await (await connect(readable))("card/actogram", entity_id=DOOR, days=7)
        assert found["result"]["days"][0]["away"] == away


async def test_the_cards_editor_is_offered_only_what_can_be_drawn(lived_in, connect):
    found = (await (await connect())("card/choices", entity_id=DOOR))["result"]
    assert found == {
        "areas": [],
        "entity_ids": [DOOR, MOTION, PERSON],
        "events": [["opened", "Door opens"], ["closed", "Door closes"]],
    }


async def test_a_cards_refusals_stay_out_of_the_log(lived_in, connect, caplog):
    send = await connect([DOOR])
    refusals = [
        await send("card/heat_map"),
        await send("card/heat_map", area="attic"),
        await send("card/actogram", entity_id=DOOR, word="sang", days=7),
    ]
    await lived_in.unload()
    refusals.append(await send("card/heat_map"))

    keys = [refusal["error"].get("translation_key") for refusal in refusals]
    assert keys == [None, "unknown_area", "unknown_event", "not_loaded"]
    assert "Error handling message" not in caplog.text


async def test_a_page_holds_only_the_rows_asked_for(lived_in, connect):
    send = await connect()
    whole = (await send("followed", limit=50))["result"]
    part = (await send("followed", offset=1, limit=1))["result"]
    assert part == {"rows": whole["rows"][1:2], "total": 3}


async def test_the_days_begin_with_the_record_and_say_what_is_waited_for(lived_in, connect):
    found = (await (await connect())("days", days=28))["result"]

    dates = [row["date"] for row in found["days"]]
    assert len(dates) == 9
    assert all([it["date"] for it in row["points"]] == dates for row in found["measures"])
    assert found["learning"] == {"days": 8, "days_needed": 21}


async def test_bad_requests_name_their_cause(lived_in, connect):
    send = await connect()
    circle = {**WATCH, "kind": "follows", "after": [DOOR]}
    for command, fields, cause in (
        ("patterns", {}, "limit"),
        ("patterns", {"limit": 2000}, "at most 50"),
        ("facts", {"limit": 5, "valid_at": "soon"}, "valid_at"),
        ("days", {"days": 2000}, "at most 366"),
        ("summary", {"start": "soon"}, "start"),
        ("summary", {"start": "0001-01-01"}, "between"),
        (
            "summary",
            {"start": "2020-01-01", "end": "2020-01-09", "earlier_end": "2020-01-05"},
            "before",
        ),
        ("choose_roles", {"bedrooms": ["attic"]}, "attic"),
        ("card/heat_map", {"area": "attic"}, "attic"),
        ("card/actogram", {"entity_id": DOOR, "word": "sang", "days": 7}, "sang"),
        ("create_watch", {"watch": {"events": [f"{DOOR}:sang"]}}, "sang"),
        ("create_watch", {"watch": circle}, "both start and end"),
    ):
        assert cause in (await send(command, **fields))["error"]["message"]
    assert not lived_in.entry.subentries


async def test_the_subscription_outlasts_the_reload_that_a_new_watch_causes(lived_in, connect):
    listener, other = await connect(), await connect()
    await listener("subscribe")
    (first,) = await listener.overviews()
    assert (first["followed"], first["people"], first["watches"]) == (3, [PERSON], [])

    await other("create_watch", watch=WATCH)
    await lived_in.settle()

    *meanwhile, last = await listener.overviews()
    assert None in meanwhile
    assert [row["name"] for row in last["watches"]] == ["Door"]


async def test_a_subscriber_hears_of_changes_only_while_an_administrator(lived_in, connect):
    send = await connect()
    await send("subscribe")
    (before,) = await send.overviews()
    lived_in.skip_to(lived_in.now + 60)
    await lived_in.call("mine")
    assert (await send.overviews())[-1]["last_cycle_at"] > before["last_cycle_at"]

    send.user.is_owner = False
    send.user.invalidate_cache()
    await lived_in.call("mine")

    assert await send.overviews() == []


async def test_without_a_loaded_entry_the_commands_say_so(entry, home, connect):
    await home.unload()
    send = await connect()
    assert (await send("rooms", limit=1))["error"]["translation_key"] == "not_loaded"
    await send("subscribe")
    assert await send.overviews() == [None]


async def test_every_command_takes_the_viewers_clock(lived_in, connect, styles):
    cards = {"card/heat_map": {}, "card/actogram": {"entity_id": DOOR, "days": 7}}
    for command, fields in (PANEL_COMMANDS | cards).items():
        assert (await (await connect())(command, **fields, hour12=True))["success"], command
        await lived_in.settle()
    styles.clear()
    send = await connect()
    await send("routines", limit=5, days=7, hour12=True)
    await send("routines", limit=5, days=7)
    assert [style.hour12 for style in styles] == [True, False]


async def test_a_watch_says_what_it_watches_and_its_name_cannot_be_used_again(lived_in, connect):
    send = await connect()
    await send("create_watch", watch=WATCH)
    await lived_in.settle()

    again = await send("create_watch", watch={**WATCH, "name": "door "})

    assert "already called" in again["error"]["message"]
    (row,) = (await send("watches", limit=5))["result"]["rows"]
    assert (row["name"], row["event_names"]) == ("Door", ["Door opens"])
    assert row["counts_from"][11:16] == "00:00"


async def test_the_overview_counts_a_new_sensor_as_soon_as_the_list_has_it(entry, home, connect):
    listener, reader = await connect(), await connect()
    await listener("subscribe")
    home.set(DOOR, "off", device_class="door")
    await home.settle()

    assert (await reader("followed", limit=5))["result"]["total"] == 1
    await home.settle()

    assert (await listener.overviews())[-1]["followed"] == 1


async def test_an_alert_has_its_evidence_and_can_be_read_by_its_id_once_cleared(lived_in, connect):
    send = await connect()
    await send("create_watch", watch={**WATCH, "deadline": "09:00"})
    await lived_in.settle()
    await lived_in.move_to(lived_in.at(0, 9.5))

    (row,) = (await send("alerts", group="open", limit=5))["result"]["rows"]
    assert [finding["kind"] for finding in row["findings"]] == ["routine_late"]
    assert row["actogram"]["event"] == f"{DOOR}:opened"
    for readable, shown in (([DOOR], []), ([DOOR, PERSON], [row["summary"]])):
        card = await (await connect(readable))("card/actogram", entity_id=DOOR, days=7)
        assert [alert["summary"] for alert in card["result"]["alerts"]] == shown

    await lived_in.play([(lived_in.at(0, 10), DOOR, "on")])
    await lived_in.move_to(lived_in.at(0, 10.5))

    assert (await send("alerts", group="open", limit=5))["result"]["total"] == 0
    (linked,) = (await send("alerts", group="open", linked=row["id"], limit=5))["result"]["rows"]
    assert (linked["id"], linked["ending"]) == (row["id"], "done")


async def test_a_viewer_is_answered_in_their_own_language(lived_in, connect):
    send, french = await connect(), Writer(Style("fr"))
    (room, *_) = (await send("rooms", limit=5, language="fr-CA"))["result"]["rows"]
    assert room["name"] == french.say("home") != "Home"
    assert (await send("rooms", limit=5))["result"]["rows"][0]["name"] == "Home"
    await send("subscribe", language="fr")
    (overview,) = await send.overviews()
    _, english = lived_in.entry.runtime_data.data.status(lived_in.at(0))
    assert overview["explanation"] != english
