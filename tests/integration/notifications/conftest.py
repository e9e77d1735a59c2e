"""Phones that are registered through the real mobile_app, and alerts that a test scripts."""

import math
import sys
from dataclasses import dataclass
from unittest.mock import Mock

import pytest
from aiohttp import web
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.home_rhythms.engine.model.findings import Kind, Observation, Subject
from custom_components.home_rhythms.engine.model.situations import Concern, Situation
from demo.launch import AUDIO_MODULES

DOOR = "binary_sensor.door"


class Phone:
    """A companion app. `pushes` has all that its push service was given."""

    def __init__(self, home, client, webhook_id, target, pushes):
        self.home, self.client, self.webhook_id = home, client, webhook_id
        self.target, self.pushes = target, pushes

    def take(self):
        """The pushes since the last call."""
        pushes, self.pushes[:] = self.pushes[:], []
        return pushes

    def titles(self):
        """The titles of those, or the message of one that has none."""
        return [push.get("title", push["message"]) for push in self.take()]

    async def webhook(self, kind, data):
        body = {"type": kind, "data": data}
        assert (await self.client.post(f"/api/webhook/{self.webhook_id}", json=body)).ok
        await self.home.settle()

    async def fire(self, action):
        event = {"event_type": "mobile_app_notification_action", "event_data": {"action": action}}
        await self.webhook("fire_event", event)

    async def press(self, push, title):
        await self.fire(next(a["action"] for a in push["data"]["actions"] if a["title"] == title))


@pytest.fixture
async def register(home, hass, hass_client, hass_access_token, aiohttp_server, monkeypatch):
    """Register a phone as its app does. Its push service is on loopback. Do this on day 0."""
    for name in AUDIO_MODULES:  # mobile_app imports the cloud, which is never set up here.
        monkeypatch.setitem(sys.modules, name, Mock())
    for domain in ("homeassistant", "notify", "mobile_app"):
        assert await async_setup_component(hass, domain, {})
    pushes = {}

    async def relay(request):
        push = await request.json()
        pushes[push["push_token"]].append(push)
        return web.json_response({}, status=201)

    app = web.Application()
    app.router.add_post("/push", relay)
    url = str((await aiohttp_server(app)).make_url("/push"))

    async def register(name, manufacturer="Google", token=hass_access_token, local_only=False):
        device = f"device-{len(pushes)}"
        remote = {"push_url": url, "push_token": device}
        about = {
            **dict.fromkeys(("app_id", "app_name", "app_version", "model", "os_name"), "test"),
            "os_version": "1",
            "device_id": device,
            "device_name": name,
            "manufacturer": manufacturer,
            "app_data": {"push_websocket_channel": True} if local_only else remote,
        }
        client = await hass_client(token)
        answer = await (await client.post("/api/mobile_app/registrations", json=about)).json()
        await home.settle()
        target = er.async_get(hass).async_get_entity_id("notify", "mobile_app", device)
        return Phone(home, client, answer["webhook_id"], target, pushes.setdefault(device, []))

    return register


@pytest.fixture
async def pixel(register):
    return await register("Pixel")


@pytest.fixture
async def iphone(register):
    return await register("iPhone", "Apple")


@dataclass
class Trouble:
    """What the detector finds, between two moments."""

    situation: Situation
    start: float
    end: float = math.inf
    ending: str = "ended"
    cause: str = ""


@pytest.fixture
async def trouble(home, use_detector):
    """Script a trouble, by the hours of day 0. It is found again when the past is learned anew."""
    troubles = []

    def check(scene, since):
        for number, row in enumerate(troubles):
            topic, key = f"trouble {number}", scene.find(DOOR).key
            if since < row.start <= scene.now:
                concern = Concern(row.situation, row.start, (key,), row.cause)
                found = Observation(
                    Kind.UNUSUALLY_ACTIVE, topic, Subject(key), row.start, "Tom & <Jerry>."
                )
                scene.ledger.raise_concern(scene.ledger.open(found), concern)
            if since < row.end <= scene.now:
                scene.ledger.close(scene.ledger.ongoing(topic), row.end, row.ending)

    def script(situation, start, end=None, **about):
        until = math.inf if end is None else home.at(0, end)
        troubles.append(Trouble(Situation(situation), home.at(0, start), until, **about))

    use_detector(check=check, alone=False)
    await home.seed(DOOR, [(home.at(-2), "off")], "door")
    return script


@pytest.fixture
def until(home):
    """Move to an hour of day 0, which may be beyond 24."""
    return lambda hour: home.move_to(home.at(0, hour))
