"""Someone who lives alone in a flat with a motion sensor in each room."""

from random import Random

ROOMS = {f"binary_sensor.{room}": room for room in ("bedroom", "bathroom", "kitchen", "lounge")}
BEDROOM, BATHROOM, KITCHEN, LOUNGE = ROOMS


def movements(at, days, up=None, trips=None):
    """When each sensor fires. She is up at about seven, and in bed at eleven.

    By day, `up` gives another hour or None for never, and `trips` the hours of night trips.
    """
    random, found = Random(1), {entity_id: [] for entity_id in ROOMS}
    for day in days:
        for hour in (trips or {}).get(day, ()):
            found[BEDROOM] += [at(day, hour), at(day, hour) + 200]
            found[BATHROOM] += [at(day, hour) + 30]
        if (hour := (up or {}).get(day, 7 + random.uniform(-0.1, 0.1))) is None:
            continue
        moment = round(at(day, hour))
        found[BEDROOM] += [moment, at(day, 23)]
        found[BATHROOM] += [moment + 30, at(day, 23) - 120]
        while (moment := moment + random.randint(120, 420)) < at(day, 23) - 180:
            found[random.choice((KITCHEN, LOUNGE))].append(moment)
    return found
