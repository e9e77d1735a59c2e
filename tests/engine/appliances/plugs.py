"""Made-up appliances. A programme is a list of minutes and watts."""

from home_rhythms_engine.history.runs import runs
from home_rhythms_engine.model.clock import MINUTE
from tests.engine.homes import Home

PLUG = "sensor.plug"
WASH = [(15, 1900), (30, 140), (25, 200), (10, 450)]


def seconds_of(programme):
    return sum(minutes for minutes, _ in programme) * MINUTE


def plug(home, starts, programme, idle=0.5, **about):
    rows = [(home.start, idle)]
    for at in starts:
        for minutes, watts in programme:
            rows.append((at, watts))
            at += minutes * MINUTE
        rows.append((at, idle))
    return home.add(PLUG, rows, "power", **{"unit": "W", **about})


def daily(programme, days=12, hour=9, **about):
    home = Home(days)
    return plug(home, [home.at(day, hour) for day in range(days)], programme, **about)


def scene_of(home, until=None):
    return home.load(only=()).scene(until or home.until)


def runs_since(home, day):
    """Each run's start and end."""
    scene = scene_of(home)
    return [(run.start, run.end) for run in runs(scene.history, scene.find(PLUG).key, home.at(day))]
