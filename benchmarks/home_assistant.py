"""What Home Rhythms costs a real Home Assistant with 550 busy entities and four weeks of history.

python -m benchmarks.home_assistant

The core and the recorder run in this process, without the web server, on a synthetic home.
"""

import asyncio
import gc
import logging
import statistics
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from homeassistant import auth, bootstrap, config_entries, loader
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import recorder
from homeassistant.setup import async_setup_component

from demo.recorder import fill_recorder
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.arrays import Floats
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import Entity, Rows

DOMAIN = "home_rhythms"
DAYS, SENSORS, LAMPS, ROOMS, PULSES_PER_DAY = 28, 500, 50, 20, 30
CHANGES_PER_ROUND, ROUNDS = 5_500, 25
TICK_SECONDS = 0.002


def busy_home(now: float) -> Recording:
    """Motion sensors that are busy mornings and evenings, and lamps that follow some of them."""
    random, start = np.random.default_rng(1), (now // DAY - DAYS) * DAY
    entities, rows = {}, {}

    def add(entity_id: str, device_class: str | None, number: int, moments: Floats) -> None:
        room = f"Room {number % ROOMS}"
        entities[entity_id] = Entity(entity_id, entity_id, device_class, area=room)
        times = np.append(start, np.sort(np.concatenate([moments, moments + 2])))
        rows[entity_id] = Rows(times, list(islice(cycle(("off", "on")), len(times))))

    count = DAYS * PULSES_PER_DAY
    for number in range(SENSORS):
        hours = np.clip(random.choice([8, 19], count) + random.normal(0, 1.5, count), 0.1, 23.9)
        moments = start + random.integers(DAYS, size=count) * DAY + hours * HOUR
        add(f"binary_sensor.motion_{number}", "motion", number, moments)
        if number < LAMPS:
            add(f"light.lamp_{number}", None, number, moments + random.uniform(3, 9, count))
    return Recording("UTC", entities, rows)


async def boot(folder: Path, entities: list[Entity]) -> HomeAssistant:
    hass = HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    recorder.async_initialize_recorder(hass)
    await async_setup_component(hass, "recorder", {"recorder": {"auto_purge": False}})
    await hass.async_start()
    await recorder.get_instance(hass).async_recorder_ready.wait()
    registry = er.async_get(hass)
    for entity in entities:
        name, area = entity.entity_id.split(".")[1], ar.async_get(hass).async_get_or_create
        registry.async_get_or_create(entity.domain, "benchmark", name, suggested_object_id=name)
        registry.async_update_entity(entity.entity_id, area_id=area(entity.area or "").id)
        hass.states.async_set(entity.entity_id, "off", {"device_class": entity.device_class})
    await hass.async_block_till_done()
    await recorder.get_instance(hass).async_block_till_done()
    return hass


class Stalls:
    """The longest wait between two turns of the event loop.

    Processor time leaves out what other programs on the machine cost; wall time does not.
    """

    def __init__(self) -> None:
        self.wall = self.processor = 0.0
        self._collections = gc.get_stats()[-1]["collections"]
        self._task = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        while True:
            wall, processor = time.perf_counter(), time.process_time()
            await asyncio.sleep(TICK_SECONDS)
            self.wall = max(self.wall, time.perf_counter() - wall)
            self.processor = max(self.processor, time.process_time() - processor)

    def stop(self) -> str:
        self._task.cancel()
        collections = gc.get_stats()[-1]["collections"] - self._collections
        return (
            f"{self.processor * 1000:.0f} ms of processor time, {self.wall * 1000:.0f} ms wall"
            f" ({collections} full garbage collections)"
        )


async def install(hass: HomeAssistant) -> ConfigEntry:
    form = await hass.config_entries.flow.async_init(DOMAIN, context={"source": "user"})
    return (await hass.config_entries.flow.async_configure(form["flow_id"], {}))["result"]


async def until(done: Callable[[], bool]) -> None:
    while not done():  # noqa: ASYNC110  Polled from outside, as a user would look.
        await asyncio.sleep(0.05)


async def interrupt(hass: HomeAssistant, percent: int) -> float:
    """The seconds that unloading takes, when a first import has come this far."""
    entry = await install(hass)
    await until(lambda: (entry.runtime_data.health.import_percent or 0) >= percent)
    began = time.perf_counter()
    await hass.config_entries.async_unload(entry.entry_id)
    seconds = time.perf_counter() - began
    await hass.config_entries.async_remove(entry.entry_id)
    return seconds


class Cost(NamedTuple):
    """Processor seconds for each state change."""

    total: float
    """Until the recorder and we have both stored it."""
    loop: float
    """In the event loop, where our listener runs."""
    write: float
    """In our own write."""


async def change_states(hass: HomeAssistant, entities: list[Entity], entry: ConfigEntry) -> Cost:
    gc.collect()  # Every round starts alike, since one full collection outweighs all our work.
    began, loop_began, write = time.process_time(), time.thread_time(), 0.0
    for state in islice(cycle(("on", "off")), CHANGES_PER_ROUND // len(entities)):
        for entity in entities:
            hass.states.async_set(entity.entity_id, state, {"device_class": entity.device_class})
        await asyncio.sleep(TICK_SECONDS)
    await recorder.get_instance(hass).async_block_till_done()
    if entry.state is config_entries.ConfigEntryState.LOADED:
        await entry.runtime_data.async_read(lambda scene: None)
        write = entry.runtime_data.health.timings["write"]
    spent = time.process_time() - began, time.thread_time() - loop_began, write
    return Cost(*(seconds / CHANGES_PER_ROUND for seconds in spent))


def print_costs(heard: list[Cost], unheard: list[Cost]) -> None:
    """The recorder's share varies by more than all of ours, so ours is also timed on its own."""
    ours, bare = (Cost(*np.median(costs, axis=0) * 1e6) for costs in (heard, unheard))
    listener = ours.loop - bare.loop
    print(
        f"A state change: {bare.total:.0f} µs, to which we add {listener:.1f} µs in the event loop"
        f" and {ours.write:.1f} µs in writing ({(listener + ours.write) / bare.total:+.1%})"
    )
    ratios = (one.total / other.total - 1 for one, other in zip(heard, unheard, strict=True))
    low, middle, high = statistics.quantiles(ratios)
    print(f"Whole rounds, paired: median {middle:+.1%}, quartiles {low:+.1%} and {high:+.1%}")


async def measure(folder: Path, entities: list[Entity]) -> None:
    hass = await boot(folder, entities)
    await async_setup_component(hass, DOMAIN, {})
    gc.collect()  # Or the collection that the boot has made due would be counted as ours.

    stalls, began, processor = Stalls(), time.perf_counter(), time.process_time()
    entry = await install(hass)
    print(f"Set-up: {time.perf_counter() - began:.2f} s")
    print(f"Longest stall in the set-up: {stalls.stop()}")
    stalls = Stalls()
    await until(lambda: (entry.runtime_data.health.import_percent or 0) >= 50)
    print(f"Import: {time.process_time() - processor:.1f} s of processor time")
    print(f"Longest stall in the import: {stalls.stop()}")
    stalls, processor = Stalls(), time.process_time()
    await entry.runtime_data.async_mine()
    print(f"Cycles: {time.process_time() - processor:.1f} s of processor time")
    print(f"Longest stall in the cycles: {stalls.stop()}")

    await asyncio.sleep(1)
    await entry.runtime_data.async_mine()
    timings = entry.runtime_data.health.timings
    steps = (s for name, s in timings.items() if name.endswith(("check", "write", "snapshot")))
    print(f"One five-minute write, check and snapshot: {sum(steps):.2f} s of processor time")

    heard, unheard = [], []
    for _ in range(ROUNDS):
        heard.append(await change_states(hass, entities, entry))
        await hass.config_entries.async_unload(entry.entry_id)
        unheard.append(await change_states(hass, entities, entry))
        await hass.config_entries.async_setup(entry.entry_id)
        await hass.async_block_till_done(wait_background_tasks=True)
    print_costs(heard, unheard)

    await hass.config_entries.async_remove(entry.entry_id)
    print(f"Unloading during the import: {await interrupt(hass, 20):.2f} s")
    print(f"Unloading during the cycles: {await interrupt(hass, 70):.2f} s")
    await hass.async_stop()


def prepare(folder: Path) -> list[Entity]:
    (folder / "custom_components").symlink_to(Path(__file__).parents[1] / "custom_components")
    home = busy_home(now := time.time())
    fill_recorder(folder / "home-assistant_v2.db", home, now)
    rows = sum(len(rows.times) for rows in home.rows.values())
    print(f"{len(home.entities)} entities, {rows:,} rows in the recorder")
    return list(home.entities.values())


def main() -> None:
    logging.basicConfig(level=logging.ERROR)
    with TemporaryDirectory() as name:
        asyncio.run(measure(Path(name), prepare(Path(name))))


if __name__ == "__main__":
    main()
