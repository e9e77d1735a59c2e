"""A simulated household whose mornings can be moved."""

import numpy as np

from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.report.facts import get_facts
from home_rhythms_engine.report.observations import list_observations
from tests.engine.homes import Home

WAKING = "binary_sensor.bedroom_door:opened"
LEARNERS = ("rhythms", "occupancy", "facts")
JUNE_15 = 161


def household(seed, waking=lambda day: 6.5, days=360, wobble_hours=0.2):
    """Waking, a shower and the kettle each morning, and an evening that stays where it is."""
    random, home = np.random.default_rng(seed), Home(days)
    door, bathroom, kettle, kitchen = [], [], [], []
    for day in range(days):
        overslept = random.random() < 0.05
        up = home.at(day, waking(day) + random.normal(0, wobble_hours) + 2 * overslept)
        dinner, bed = (home.at(day, hour + random.normal(0, 0.3)) for hour in (18.5, 22.5))
        door += [up, bed]
        bathroom += [up + random.uniform(60, 300), bed - random.uniform(300, 900)]
        kettle += [up + random.uniform(900, 1500)] * (random.random() < 0.9)
        kitchen += [*(up + random.uniform(600, 2700, 4)), *(dinner + random.uniform(0, 5400, 6))]
    home.pulses("binary_sensor.bedroom_door", door, "door", area="Bedroom")
    home.pulses("binary_sensor.bathroom_motion", bathroom, "motion", area="Bathroom")
    home.pulses("binary_sensor.kitchen_motion", kitchen, "motion", area="Kitchen")
    return home.pulses("switch.kettle", kettle, seconds=150, area="Kitchen")


def later_from(first_day):
    return lambda day: 6.5 if day < first_day else 8.0


def conflicts(scene):
    return list_observations(scene, kinds=[Kind.FACT_CONFLICT])["observations"]


def waking_facts(scene, **when):
    rows = get_facts(scene, subject=WAKING, predicate="usual_time", **when)["facts"]
    return [row for row in rows if row["value"] < "15:00"]


def minutes_off(fact, hour):
    hours, minutes = map(int, fact["value"].split(":"))
    return abs(hours * 60 + minutes - hour * 60)
