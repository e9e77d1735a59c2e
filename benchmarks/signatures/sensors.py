"""Simulated sensors, each drawn from a wide population, as a plug or a sensor would report them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from home_rhythms_engine.model.arrays import Floats
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE

START = 1_767_571_200.0  # Monday 5 January 2026, 00:00 UTC.


@dataclass(frozen=True)
class Series:
    device_class: str | None
    unit: str | None
    times: Floats
    values: Floats


def wander(random: Generator, times: Floats, days: float) -> Floats:
    """Noise of unit variance that forgets itself over so many days, as weather does."""
    hours = np.arange(times[0], times[-1] + HOUR, HOUR)
    keep = np.exp(-1 / (24 * days))
    walk = [random.normal()]
    for step in random.normal(0, np.sqrt(1 - keep**2), len(hours) - 1):
        walk.append(keep * walk[-1] + step)
    return np.interp(times, hours, walk)


def _clock(days: int, step_seconds: float) -> Floats:
    return np.asarray(START + np.arange(0, days * DAY, step_seconds, dtype=float))


def _between(times: Floats, start: float, seconds: float) -> slice:
    return slice(*times.searchsorted([start, start + seconds]))


def _compressor(random: Generator, times: Floats) -> Floats:
    """Runs of 6 to 90 minutes, 15 to 70% of the time, longer in warmth and after shopping."""
    run = np.exp(random.uniform(np.log(6), np.log(90))) * MINUTE
    rest = min(run * (1 / random.uniform(0.15, 0.7) - 1), 2.5 * HOUR)
    watts, inrush = random.uniform(35, 160), random.choice([0, 0.3, 1])
    load = np.exp(0.12 * wander(random, times, 4) - 0.1 * np.cos(times / DAY * 2 * np.pi))
    draw, moment = np.zeros(len(times)), times[0]
    while moment < times[-1]:
        warmth = load[times.searchsorted(moment)]
        length = run * warmth * random.lognormal(0, 0.15)
        if random.random() < (run + rest) / (5 * DAY):
            length += random.uniform(0.5, 2) * HOUR
        part = _between(times, moment, length)
        draw[part] = watts * warmth**0.15 * (1 + 0.15 * np.exp((moment - times[part]) / 300))
        if random.random() < inrush:
            draw[part][:1] *= random.uniform(2, 8)
        moment += length + rest / warmth * random.lognormal(0, 0.15)
    return draw


def fridge(random: Generator, days: int) -> Series:
    """One in three has a defrost heater, and one in six a second compressor."""
    times = _clock(days, MINUTE)
    draw = _compressor(random, times)
    if random.random() < 1 / 6:
        draw += _compressor(random, times)
    if random.random() < 1 / 3:
        heater = random.uniform(150, 400)
        for moment in np.arange(times[0], times[-1], random.uniform(10, 70) * HOUR):
            draw[_between(times, moment, 25 * MINUTE)] = heater
    draw *= random.normal(1, random.uniform(0.005, 0.04), len(times))
    lamp = 15 * (random.random(len(times)) < 0.005)
    return Series("power", "W", times, np.round(draw + lamp + random.choice([0, 0, 2, 6])))


def appliance(random: Generator, days: int) -> Series:
    """Used from twice a month to thrice a day, for minutes or hours, in one of three programmes."""
    times = _clock(days, MINUTE)
    draw = np.full(len(times), random.choice([0.0, 1.0, 5.0]))
    per_day = np.exp(random.uniform(np.log(0.07), np.log(3)))
    usual = np.exp(random.uniform(np.log(3), np.log(150))) * MINUTE
    motor, heater = random.uniform(40, 250), random.choice([0, 2000])
    for day in range(days):
        for hour in random.uniform(7, 22, random.poisson(per_day)):
            part = _between(
                times, START + day * DAY + hour * HOUR, usual * random.lognormal(0, 0.5)
            )
            draw[part] = (
                motor * random.choice([0.7, 1, 1.4]) * random.lognormal(0, 0.2, len(draw[part]))
            )
            draw[part][: round(len(draw[part]) * random.uniform(0.1, 0.4))] += heater
    return Series("power", "W", times, np.round(draw))


def room(random: Generator, days: int) -> Series:
    """A temperature with a daily swing, weather and a season, and an airing on most days."""
    times = _clock(days, 5 * MINUTE)
    swing = random.uniform(0.3, 2) * np.sin(times / DAY * 2 * np.pi + random.uniform(0, 6))
    season = 3 * np.sin(times / (365 * DAY) * 2 * np.pi + random.uniform(0, 6))
    values = 20 + swing + season + random.uniform(0.3, 1.2) * wander(random, times, 3)
    for moment in random.uniform(times[0], times[-1], days):
        values[_between(times, moment, 20 * MINUTE)] -= random.uniform(1, 4)
    return Series("temperature", "°C", times, np.round(values, 1))


def meter(random: Generator, days: int) -> Series:
    """The energy of a fridge or an appliance, which for half of them is reset each night."""
    source = (fridge if random.random() < 0.5 else appliance)(random, days)
    total = np.cumsum(source.values) * MINUTE / HOUR / 1000
    if random.random() < 0.5:
        total -= np.repeat(total[:: DAY // MINUTE], DAY // MINUTE)
    return Series("energy", "kWh", source.times, np.round(total, random.choice([2, 3])))


POPULATIONS: dict[str, Callable[[Generator, int], Series]] = {
    "fridges": fridge,
    "appliances": appliance,
    "rooms": room,
    "meters": meter,
}
