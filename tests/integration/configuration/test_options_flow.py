"""The options."""

from dataclasses import fields

import pytest
import voluptuous as vol

from custom_components.home_rhythms.configuration.options import (
    DECAY_RATES,
    RATE_FIELDS,
    SECTIONS,
    valid_options,
)
from custom_components.home_rhythms.engine.model.settings import Settings
from custom_components.home_rhythms.ingest.selection import Selection
from custom_components.home_rhythms.notifications.choice import Choice

PREDICATE = next(iter(RATE_FIELDS))


async def submit(home, **changes):
    """Send the form back as a browser does, with some of each section's fields changed."""
    flows = home.hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    given = {}
    for name, section in form["data_schema"].schema.items():
        shown = {str(key): key.description["suggested_value"] for key in section.schema.schema}
        shown |= changes.get(name, {})
        given[str(name)] = {field: value for field, value in shown.items() if value is not None}
    result = await flows.async_configure(form["flow_id"], given)
    await home.settle()
    return result


def test_every_setting_is_an_option():
    offered = {name for section in SECTIONS.values() for name in section} | {DECAY_RATES}
    names = {field.name for field in (*fields(Settings), *fields(Selection), *fields(Choice))}
    assert offered == names - {"watches", "needed"} | {"answer_in_assist"}


async def test_only_what_differs_from_the_default_is_kept_and_takes_effect(entry, home):
    await submit(home)
    assert entry.options == {}

    await submit(
        home,
        patterns={"min_occurrences": 8.0},
        rhythms={"rhythm_types": [], "salience_weight": 0.4, "salience_override": True},
        decay_rates={PREDICATE: 0.2},
    )
    await submit(home, rhythms={"bursts": False})

    assert home.coordinator.settings == Settings(
        min_occurrences=8,
        rhythm_types=(),
        salience_weight=0.4,
        salience_override=True,
        decay_rates={PREDICATE: 0.2},
        bursts=False,
    )
    assert type(entry.options["min_occurrences"]) is int


async def test_the_away_entity_tells_when_the_home_is_away_until_it_is_emptied(entry, home):
    holiday = "input_boolean.holiday"
    home.set(holiday, "off")
    await submit(home, general={"away_entity": holiday}, exclude={"exclude_entities": [holiday]})
    await home.play([(home.at(0, 1), holiday, "on"), (home.at(0, 2), holiday, "off")])

    away = await home.coordinator.async_read(lambda scene: list(scene.history.away(home.at(0))))
    assert away == [(home.at(0, 1), home.at(0, 2))]

    await submit(home, general={"away_entity": None})
    assert home.coordinator.settings.away_entity is None
    assert not (await home.stored(holiday)).followed


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"rhythms": {"salience_weight": 0.11}}, "salience_needs_override"),
        (
            {"upkeep": {"retention_days": 30}, "patterns": {"discovery_days": 40}},
            "retention_too_short",
        ),
        (
            {"follow": {"follow_areas": ["hall"]}, "exclude": {"exclude_areas": ["hall"]}},
            "followed_and_left_out",
        ),
        ({"general": {"away_entity": "binary_sensor.door"}}, "away_entity_unfit"),
    ],
)
async def test_options_that_do_not_go_together_are_refused(entry, home, changes, error):
    home.set("binary_sensor.door", "off", device_class="door")
    assert (await submit(home, **changes))["errors"] == {"base": error}
    assert entry.options == {}


async def test_the_form_refuses_a_value_out_of_range(entry, home):
    form = await submit(home, general={"false_alarms_per_month": 100})
    assert form["errors"] == {"base": "out_of_range"}
    limits = {"field": "False alarms per month", "least": "0.1", "most": "30"}
    assert form["description_placeholders"].items() >= limits.items()
    for changes in ({"patterns": {"min_occurrences": 4}}, {DECAY_RATES: {PREDICATE: "nan"}}):
        assert "_" not in (await submit(home, **changes))["description_placeholders"]["field"]
    assert entry.options == {}


@pytest.mark.parametrize(
    "options",
    [{"alpha": 0}, {"alpha": "nan"}, {"interval_hours": 0}, {"rhythm_types": ["hourly"]}, []],
)
def test_options_from_elsewhere_are_held_to_the_same_limits(options):
    with pytest.raises(vol.Invalid):
        valid_options(options)


def test_unknown_options_are_dropped():
    assert valid_options({"colour": "red", "alpha": 0.01}) == {"alpha": 0.01}
