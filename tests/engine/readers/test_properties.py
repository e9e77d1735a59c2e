"""Seeded properties and fuzzing. FUZZ_ROUNDS makes the fuzzing longer."""

import csv
import io
import json
import os
from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.settings import Settings
from tests.engine.readers.files import CLEAN, content, moment
from tests.engine.readers.test_spellings import SAVED

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1000"))
BERLIN = ZoneInfo("Europe/Berlin")
FORMATS = [
    "%Y-%m-%dT%H:%M:%S%z",
    "%Y-%m-%d %H:%M:%S",
    "%d.%m.%Y %H:%M:%S",
    "%m/%d/%y %I:%M:%S %p",
    "%a, %d %b %Y %H:%M:%S %Z",
]
SCRAPS = [
    *(bytes([byte]) for byte in b"\",;\t\n\r\0#.:+-/ 09\xff\xfe\x81\x1b"),
    *(b"9999", b"0001", b"1e999", b"nan", b"PM", b"03/04/", b"+99:99", b"T24:00", b"1,234"),
    *(b"climate.", b"cover.", b"uptime.", b",hvac_action", "²٣\u2028".encode(), b"9" * 5000),
]  # fmt: skip
ODD_VALUES = [None, True, -1, 1e308, "", " ", "\0", "\ud800", "x" * 5000, [], [[]], {}, {"": 1}]


def random_history(random):
    """Rows by entity, across the clock change in spring."""
    history = {}
    for entity_id in ("binary_sensor.door", "light.lamp", "sensor.power"):
        at, rows = moment("2026-03-20T00:00Z"), []
        for number in range(random.randint(2, 40)):
            value = f"{random.uniform(-5, 3000):.2f}"
            rows.append((at, value if entity_id == "sensor.power" else ("off", "on")[number % 2]))
            at += random.randint(1, 60_000)
        history[entity_id] = rows
    return history


def saved_somehow(random, rows):
    zone_format, commas = random.choice(FORMATS), random.random() < 0.5
    order, case = random.sample(range(3), 3), random.choice([str, str.upper])
    pad = " " * random.randint(0, 2)
    table = [("entity_id", "state", "last_changed")]
    for entity_id, at, state in random.sample(rows, len(rows)):
        time = datetime.fromtimestamp(at, UTC).astimezone(BERLIN).strftime(zone_format)
        row = entity_id, state.replace(".", ",") if commas else state, time
        table += [row] * random.choice([1, 1, 2]) + [("", "", "")] * (random.random() < 0.1)
    text = io.StringIO()
    text.write(random.choice(["", "My history\n"]))
    csv.writer(
        text,
        delimiter=random.choice(",;\t"),
        lineterminator=random.choice(["\n", "\r\n"]),
        quoting=random.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    ).writerows([pad + case(row[i]) + pad for i in order] for row in table)
    return text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.mark.parametrize("seed", range(60))
def test_any_mix_of_spellings_in_any_number_of_files_gives_the_clean_rows(read, seed):
    random = Random(seed)
    history = random_history(random)
    rows = [(entity_id, *row) for entity_id, own in history.items() for row in own]
    earlier = [row for row in rows if row[1] < random.choice(rows)[1] + 1 or row is rows[0]]
    files = [saved_somehow(random, part) for part in [rows, earlier][: random.randint(1, 2)]]
    assert content(read(*random.sample(files, len(files)))) == history


def is_usable(read, *contents, **options):
    """Either it loads into the engine, or the refusal is one short line."""
    try:
        recording = read(*contents, **options)
    except RhythmsError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 500 or "no entity can be used" in str(error)
        return False
    for rows in recording.rows.values():
        assert len(rows.times) == len(rows.states) == len(rows.attributes or rows.states) > 0
        assert (np.diff(rows.times) >= 0).all()
    replay.load(recording, recording.last_row_at, Settings()).store.close()
    return True


def test_a_damaged_history_is_read_or_refused_and_nothing_else(read):
    random, usable = Random(1), 0
    samples = [text if isinstance(text, bytes) else text.encode() for text in SAVED.values()]
    for _ in range(ROUNDS):
        rows = [(name, *row) for name, own in random_history(random).items() for row in own[:3]]
        data = bytearray(random.choice([random.choice(samples), saved_somehow(random, rows)]))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data) + 1)
            data[at : at + random.choice([0, 1, 4, 30])] = random.choice([b"", *SCRAPS])
        usable += is_usable(read, *[bytes(data), CLEAN][: random.randint(1, 2)])
    assert 0.05 < usable / ROUNDS < 0.95


def test_a_damaged_home_file_is_read_or_refused_and_nothing_else(read):
    random, usable = Random(2), 0

    def damaged(value):
        if random.random() < 0.08:
            return random.choice(ODD_VALUES)
        if isinstance(value, dict):
            return {key: damaged(item) for key, item in value.items()}
        return [damaged(item) for item in value] if isinstance(value, list) else value

    about = {"name": "A", "device_class": "power", "unit": "W", "area": "B", "aliases": ["C"]}
    gap = {"start": "2026-03-03T00:00Z", "end": "2026-03-04T00:00Z"}
    home = {"time_zone": "UTC", "entities": {"sensor.garden_temperature": about}, "gaps": [gap]}
    for _ in range(ROUNDS // 5):
        usable += is_usable(read, CLEAN, home=json.dumps(damaged(home)))
    assert 0.05 < usable / (ROUNDS // 5) < 0.95
