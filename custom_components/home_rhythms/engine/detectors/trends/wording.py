"""Measures and changes as messages. The entries are in `text/en/trends.toml`."""

from ...model.clock import HOUR, MINUTE
from ...model.days import Measure
from ...model.messages import Message
from .changes import Change
from .series import Series, Usual

# Sensors do not tell a usual time, or time spent, more exactly than this.
ROUNDED_SECONDS = 5 * MINUTE


def value_message(measure: Measure, value: float) -> Message:
    """A level for a person to read: "07:05", "1.2 a night"."""
    if measure is Measure.SECONDS_OUT and value < HOUR:
        return Message.of("finding.measure.minutes_out", value=round(_rounded_time(value) / MINUTE))
    return Message.of(f"finding.measure.value.{measure}", value=_rounded(measure, value))


def range_message(measure: Measure, usual: Usual) -> Message:
    """A usual range for a person to read: "06:40 to 07:30", "0 to 2 a night"."""
    low, high = _rounded(measure, usual.low), _rounded(measure, usual.high)
    form = "always" if low == high else "range"
    return Message.of(f"finding.measure.{form}.{measure}", low=low, high=high)


def trend_message(changes: list[Change], known: Message) -> Message:
    """A trend's sentences, with the main change first. Its evidence is kept from `known`."""
    main, *others = changes
    return known.with_values(
        **_told(main),
        gradual=main.gradual,
        day=main.since,
        until=main.until,
        alongside=_alongside(others),
    )


def first_message(before: Series, *, household: bool) -> Message:
    """What a trend says of the days before it. That stays as it is while the trend lasts."""
    usual = range_message(before.measure, before.usual)
    return Message.of("finding.trend", household=household, old_days=len(before), old_range=usual)


def with_present(message: Message, present: Series) -> Message:
    """A trend's message, with the evidence of the days that its new level rests on."""
    usual = range_message(present.measure, present.usual)
    return message.with_values(new_days=len(present), new_range=usual)


def _alongside(changes: list[Change]) -> Message | None:
    if not changes:
        return None
    first, *rest = changes
    return Message.of("finding.trend_alongside", **_told(first), rest=_alongside(rest))


def _told(change: Change) -> dict[str, object]:
    return {
        "measure": change.measure.value,
        "direction": change.direction,
        "old": value_message(change.measure, change.old),
        "new": value_message(change.measure, change.new),
    }


def _rounded(measure: Measure, value: float) -> float:
    if measure.is_time:
        return _rounded_time(value)
    return round(value / HOUR if measure is Measure.SECONDS_OUT else value, 1)


def _rounded_time(seconds: float) -> int:
    return round(seconds / ROUNDED_SECONDS) * ROUNDED_SECONDS
