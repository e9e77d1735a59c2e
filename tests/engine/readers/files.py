"""A clean history file, and ways to look at what was read."""

from datetime import UTC, datetime

HEADER = "entity_id,state,last_changed\n"
LINES = [
    "binary_sensor.front_door,off,2026-03-02T00:00:00.000Z\n",
    "binary_sensor.front_door,on,2026-03-03T07:15:10.000Z\n",
    "binary_sensor.front_door,off,2026-03-03T07:15:10.000Z\n",
    "binary_sensor.front_door,unavailable,2026-03-14T17:45:00.000Z\n",
    "person.resident,café,2026-03-05T10:00:00.000Z\n",
    "person.resident,home,2026-03-14T17:50:00.000Z\n",
    "sensor.garden_temperature,-3.5,2026-03-02T00:00:00.000Z\n",
    "sensor.garden_temperature,12.125,2026-03-14T18:00:00.000Z\n",
]
CLEAN = HEADER + "".join(LINES)


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def line(entity_id, state, at):
    return f"{entity_id},{state},{datetime.fromtimestamp(at, UTC).isoformat()}\n"


def content(recording):
    return {
        entity_id: list(zip(rows.times.tolist(), rows.states, strict=True))
        for entity_id, rows in recording.rows.items()
    }


def noted(recording, *words):
    return any(all(word in note for word in words) for note in recording.notes)
