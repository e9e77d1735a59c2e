"""Writes a Home Assistant configuration folder."""

import json
from pathlib import Path

import yaml

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.entities import Level, Origin

from .files import attributes_of
from .household.lights import AUTOMATIONS
from .household.sun import LATITUDE, LONGITUDE, SUN

ROOT = Path(__file__).parent.parent
HOST = "127.0.0.1"
SIMULATED_NAME = "Simulated household"
ADMIN, GUEST = "demo", "guest"
"""Each user's password is their name."""

_YAML = """\
homeassistant:
  name: {name}
  time_zone: {time_zone}
  latitude: {latitude}
  longitude: {longitude}
  unit_system: metric
  country: DE
  language: en
logger:
  default: warning
  logs:  # The demo has no camera, and so no need of the programs whose absence these report.
    haffmpeg: critical
    homeassistant.components.camera.img_util: critical
recorder:
  auto_purge: false
  purge_keep_days: 3650
  commit_interval: 1
history:
logbook:
conversation:
assist_pipeline:
automation: !include automations.yaml
demo_home:
"""


def write_configuration(folder: Path, time_zone: str, simulated: bool) -> None:
    """The simulated household also has its automations, and Home Assistant's own sun."""
    name = SIMULATED_NAME if simulated else "Home Rhythms demo"
    automations = AUTOMATIONS if simulated else []
    (folder / "custom_components").mkdir(parents=True)
    for source in (ROOT / "custom_components/home_rhythms", ROOT / "demo/demo_home"):
        (folder / "custom_components" / source.name).symlink_to(source)
    settings = _YAML.format(
        name=json.dumps(name),
        time_zone=json.dumps(time_zone),
        latitude=LATITUDE,
        longitude=LONGITUDE,
    )
    if simulated:
        settings += "sun:\n"
    (folder / "configuration.yaml").write_text(settings, encoding="utf-8")
    (folder / "automations.yaml").write_text(yaml.safe_dump(automations, sort_keys=False))
    steps = ["user", "core_config", "analytics", "integration"]
    _write_storage(folder, "onboarding", 4, {"done": steps})


def write_address(folder: Path, port: int) -> None:
    """Home Assistant treats an address in YAML as a trial, and reverts to all interfaces."""
    from homeassistant.components.http import config

    stable = config.HTTP_STORAGE_SCHEMA({"server_host": [HOST], "server_port": port})
    stable |= {"created_at": "2026-01-01T00:00:00+00:00", "error": None, "error_message": None}
    data = {"stable": stable, "pending": None, "yaml_migration_done": True}
    _write_storage(folder, "http", config.STORAGE_VERSION, data, config.STORAGE_MINOR_VERSION)


def write_household(folder: Path, recording: Recording, now: float) -> None:
    """Tell the companion integration each entity's state now, and what it does from now on."""
    entities, future = [], []
    for entity_id, rows in recording.rows.items():
        if entity_id == SUN and recording.level is Level.SIMULATED:
            continue
        entity = recording.entities[entity_id]
        past = int(rows.times.searchsorted(now, "right"))
        value = rows.attributes[past - 1] if rows.attributes and past else None
        entities.append(
            {
                "entity_id": entity_id,
                "name": entity.name,
                "device_class": entity.device_class,
                "unit": entity.unit,
                "options": entity.options,
                "members": entity.members,
                "brightness": next((row.brightness for row in rows.details), None),
                "is_simulated": recording.level is Level.SIMULATED,
                "area": entity.area_name,
                "state": rows.states[past - 1] if past else "unknown",
                "attributes": attributes_of(entity, value),
            }
        )
        future += [
            (float(rows.times[i]), entity_id, rows.states[i])
            for i in range(past, len(rows.times))
            # From now on, the real automation does its own part.
            if not rows.origins or rows.origins[i] is not Origin.AUTOMATION
        ]
    users = {ADMIN: "system-admin", GUEST: "system-users"}
    household = {"users": users, "entities": entities, "future": sorted(future)}
    (folder / "demo_home.json").write_text(json.dumps(household))


def _write_storage(folder: Path, key: str, version: int, data: object, minor: int = 1) -> None:
    (folder / ".storage").mkdir(exist_ok=True)
    content = {"version": version, "minor_version": minor, "key": key, "data": data}
    (folder / ".storage" / key).write_text(json.dumps(content))
