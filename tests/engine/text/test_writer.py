"""Values, as a sentence gives them."""

import pytest

from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.entities import Entity
from home_rhythms_engine.model.messages import Message
from home_rhythms_engine.text import PLAIN, Style, Writer


@pytest.mark.parametrize(
    ("value", "spec", "expected"),
    [
        (1, "duration", "1 second"),
        (85 * MINUTE, "duration", "85 minutes"),
        (50 * HOUR, "duration", "2 days"),
        (50 * HOUR, "ongoing_duration", "50 hours"),
        (5 * DAY, "ongoing_duration", "5 days"),
        (85 * MINUTE, "exact_duration", "1 hour and 25 minutes"),
        (2 * HOUR - 1, "exact_duration", "2 hours"),
        (-30 * MINUTE, "time", "23:30"),
        ((0, 3), "weekdays", "on Mondays and Thursdays"),
        ((5, 6), "weekdays", "at weekends"),
        (["a", "b", "c"], "or", "a, b or c"),
        (1, "count.day", "1 day"),
        (0, "count.day", "0 days"),
    ],
)
def test_formats(value, spec, expected):
    assert PLAIN.show(value, spec) == expected


def test_amounts_have_three_digits():
    values = (0, -0.0, 20, 1234.5, 0.012345, -63.27, -1e-12)
    shown = [PLAIN.show(value, "amount", {"unit": None}) for value in values]
    assert shown == ["0", "0", "20", "1234", "0.0123", "-63.3", "0"]
    assert PLAIN.show(1e29, "amount", {"unit": "W"}).endswith(" W")


@pytest.mark.parametrize(
    ("ends", "unit", "expected"),
    [((20.04, 23), "°C", "20 to 23 °C"), ((3, 3.0001), "%", "3%"), ((-1e-9, 0), "W", "0 W")],
)
def test_a_range_whose_ends_read_alike_is_one_amount(ends, unit, expected):
    assert PLAIN.show(ends, "range", {"unit": unit}) == expected


def test_the_twelve_hour_clock():
    shown = [Writer(Style(hour12=True)).show(hours * HOUR, "time") for hours in (0, 12, 20.25)]
    assert shown == ["12:00 am", "12:00 pm", "8:15 pm"]


@pytest.mark.parametrize("name", ["{entity.__class__}", "{", "iPad {0:>99} %s", "Ü" * 5000])
def test_a_name_stays_text(name):
    text = Writer(entities={7: Entity("switch.a", name)})
    assert text.tell(Message.of("event.did", entity=7, word="on")) == f"{name} turned on"


def test_a_language_has_its_own_cases_and_no_english_article():
    german = Writer(Style("de"), {7: Entity("sensor.a", "Trockner Leistung", "power")})
    assert german.show(3 * DAY, "duration") == "3 Tage"
    assert german.show(3 * DAY + HOUR, "exact_duration:dative") == "3 Tagen und 1 Stunde"
    assert german.show(7, "the_actor") == "„Trockner“"
