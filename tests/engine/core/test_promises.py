"""Every released store opens whole, and every released name of the engine is still offered."""

import json
import lzma
import re
from contextlib import closing
from dataclasses import fields, replace
from zoneinfo import ZoneInfo

import pytest

from demo.household import simulate
from home_rhythms_engine import replay
from home_rhythms_engine.cli import main
from home_rhythms_engine.extract.taxonomy import WORDS
from home_rhythms_engine.intake import Intake
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE, Clock
from home_rhythms_engine.model.entities import Level
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import Settings, Watch, WatchKind
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.report.baselines import compare_expected, get_baseline
from home_rhythms_engine.report.days import list_days
from home_rhythms_engine.report.facts import get_facts, record_fact
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.report.rhythms import list_rhythms
from home_rhythms_engine.report.sequences import list_sequences
from home_rhythms_engine.report.suggestions import list_suggestions
from home_rhythms_engine.report.summary import get_summary
from home_rhythms_engine.report.watches import preview_watch
from home_rhythms_engine.scoring import accept_new_normal
from home_rhythms_engine.store import Store
from home_rhythms_engine.store.schema import FORMAT_VERSION
from home_rhythms_engine.suggestions import find_suggestions
from home_rhythms_engine.upkeep.corrections import dismiss, exclude_period, excluded_periods
from tests.promises import FOLDER, RECORDING, assert_names_kept, field_paths

END = 1775390400.0
ZONE = "Europe/Berlin"
WATCH = Watch("coffee", "Coffee", WatchKind.BY_TIME, ("switch.coffee_machine:on",))
# Short enough for the sample to hold archived events too.
SETTINGS = Settings(retention_days=35, watches=(WATCH,))


def contents(engine):
    """What a user would miss. Wording and rankings may improve, so they are left out."""
    scene = engine.scene(END)
    history = scene.history

    def rows(found, *names):
        return sorted(json.dumps([row[name] for name in names]) for row in found)

    observations = list_observations(scene, include_dismissed=True)["observations"]
    for row in observations:
        if message := scene.ledger.observations[row["id"]].message:
            row["summary"] = message.key
    patterns = list_patterns(scene, include_dismissed=True)["patterns"]
    return {
        "events": {
            scene.event_id(kind): [*history.times(kind, 0)[[0, -1]], history.count(kind, 0)]
            for kind in history.event_types
            if history.count(kind, 0)
        },
        "archived": sum(history.archived(kind)[1].sum() for kind in history.event_types),
        "observed": {
            e.entity_id: round(history.observed(e.key, 0).seconds)
            for e in history.entities.values()
        },
        "read": sum(
            round(history.slots(k, END - 42 * DAY).seconds.sum()) for k in history.entities
        ),
        "observations": rows(observations, "id", "kind", "summary", "closed_at", "dismissed"),
        "patterns": rows(patterns, "id", "status", "confirmed_at", "dismissed"),
        "rhythms": rows(list_rhythms(scene)["rhythms"], "event", "pattern_type", "usual_time"),
        "facts": rows(get_facts(scene, history=True)["facts"], "id", "value", "valid_from"),
        "excluded": excluded_periods(scene),
    }


def record_sample(path, scratch):
    recording, live_from = simulate(END, time_zone=ZONE), END - 6 * HOUR
    engine = replay.load(recording, live_from, SETTINGS)
    intake = Intake(engine.store, SETTINGS, Level.LIVE)
    # The last hours come in live batches, so that the sample holds rows that are not yet folded.
    for until in range(int(live_from), int(END) + 1, 30 * MINUTE):
        with engine.store.transaction():
            for entity_id, rows in recording.rows.items():
                heard = rows.between(until - 30 * MINUTE, until)
                intake.feed(engine.store.entities.find(entity_id).key, heard, until)
    replay.run(engine, END)
    with engine.editing(END) as scene:
        dismiss(scene, list_patterns(scene)["patterns"][0]["id"])
        changed = list_observations(scene, kinds=[Kind.SIGNATURE_CHANGED])["observations"]
        accept_new_normal(scene, changed[-1]["id"])
        exclude_period(scene, END - 12 * DAY, END - 11 * DAY, "guests")
        record_fact(scene, "ventilation filter", "was", "changed", valid_from=END - 20 * DAY)
    engine.store.connection.execute("VACUUM INTO ?", (str(scratch),))
    path.write_bytes(lzma.compress(scratch.read_bytes()))
    path.with_suffix("").with_suffix(".json").write_text(json.dumps(contents(engine), indent=1))


@pytest.fixture
def engine(version, tmp_path):
    sample = FOLDER / f"stores/format_{version}.db.xz"
    if RECORDING and version == FORMAT_VERSION and not sample.exists():
        record_sample(sample, tmp_path / "new.db")
    (tmp_path / "store.db").write_bytes(lzma.decompress(sample.read_bytes()))
    with closing(Store(tmp_path / "store.db")) as store:
        yield Engine(store, SETTINGS, Clock(ZoneInfo(ZONE)))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_store_opens_whole_and_carries_on(engine, version):
    assert contents(engine) == json.loads((FOLDER / f"stores/format_{version}.json").read_text())
    cycles = engine.progress.cycles
    engine.advance(END + DAY)
    assert (engine.progress.cycles, engine.progress.failures) == (cycles + 1, {})


@pytest.mark.parametrize("version", [1])
def test_released_fields_of_responses_are_kept(engine):
    scene, fridge = engine.scene(END), "sensor.fridge_power"
    expected = [{"from": 2 * HOUR, "to": 4 * HOUR, "value": 1}]
    responses = {
        "list_patterns": list_patterns(scene),
        "list_rhythms": list_rhythms(scene),
        "list_observations": list_observations(scene),
        "get_facts": get_facts(scene, history=True),
        "get_baseline": [
            get_baseline(scene, area="kitchen"),
            get_baseline(scene, entity_id=fridge),
        ],
        "compare_expected": [
            compare_expected(scene, expected),
            compare_expected(scene, expected, entity_id="sensor.kitchen_temperature"),
        ],
        "preview_watch": preview_watch(scene, replace(WATCH, deadline_seconds=7 * HOUR), 14),
        "ask": ask(scene, "How often did the front door open yesterday?"),
    }
    paths = (path for name, found in responses.items() for path in field_paths(name, found))
    assert_names_kept("responses", paths)


@pytest.mark.parametrize("version", [4])
def test_released_fields_of_days_sequences_and_suggestions_are_kept(engine):
    scene = engine.scene(END)
    responses = {
        "list_days": list_days(scene),
        "get_summary": get_summary(scene),
        "list_sequences": list_sequences(scene),
        "list_suggestions": list_suggestions(scene, find_suggestions(scene)),
    }
    paths = (path for name, found in responses.items() for path in field_paths(name, found))
    # What is inside an automation is Home Assistant's, and depends on what is suggested.
    assert_names_kept("daily_life", (path for path in paths if ".automations." not in path))


def test_released_words_options_and_flags_are_kept(capsys):
    names = [
        # With its place, because that is what is stored.
        *(f"word {code} {word}" for code, word in enumerate(WORDS) if word),
        *(f"option {field.name}" for field in fields(Settings)),
    ]
    for command in ("replay", "ask"):
        with pytest.raises(SystemExit):
            main([command, "--help"])
        names += [f"{command} {flag}" for flag in re.findall("--[a-z-]+", capsys.readouterr().out)]
    assert_names_kept("engine", names)
