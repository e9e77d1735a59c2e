"""What a trend says of each measure.

It is kept only in the observation's `details`, so it lasts, travels and is forgotten with that.
"""

from dataclasses import dataclass
from datetime import date, time

from ...model.clock import DAY, HOUR, MINUTE, date_of, day_number, hhmm
from ...model.days import Measure
from ...model.findings import Json, Kind, Observation
from ...scene import Scene


@dataclass(frozen=True, slots=True)
class Change:
    """One measure's move from an old level to a new one."""

    measure: Measure
    old: float
    new: float
    usual_since: int
    """The first of the days that the old level rests on."""
    since: int
    gradual: bool = False
    until: int | None = None
    """The first day back at the old level, if it went back."""

    @property
    def direction(self) -> str:
        """`up` or `down`. Later is `up`."""
        return "up" if self.new > self.old else "down"

    def as_json(self) -> Json:
        """The change as it is given in `details`."""
        return {
            "measure": self.measure.value,
            "direction": self.direction,
            "from": plain_value(self.measure, self.old),
            "to": plain_value(self.measure, self.new),
            "usual_since": date_of(self.usual_since).isoformat(),
            "since": date_of(self.since).isoformat(),
            "gradual": self.gradual,
            "until": None if self.until is None else date_of(self.until).isoformat(),
        }


def on_record(scene: Scene) -> list[Observation]:
    """Every trend that has been found by now, open or closed, oldest first."""
    rows = scene.ledger.observations.values()
    found = [row for row in rows if row.kind is Kind.TREND and row.detected_at <= scene.now]
    return sorted(found, key=lambda row: (row.detected_at, row.topic))


def details_of(changes: list[Change]) -> Json:
    """A trend's details: its main change, and those that came `alongside`."""
    main, *others = (change.as_json() for change in changes)
    return main | {"alongside": others}


def changes_of(trend: Observation) -> list[Change]:
    """A trend's changes, the main one first."""
    return [
        Change(
            measure := Measure(row["measure"]),
            _number(measure, row["from"]),
            _number(measure, row["to"]),
            _day(row["usual_since"]),
            _day(row["since"]),
            row["gradual"],
            row["until"] and _day(row["until"]),
        )
        for row in (trend.details, *trend.details["alongside"])
    ]


def plain_value(measure: Measure, value: float) -> str | float:
    """A level for a program to read: "HH:MM" for a time, and else a number."""
    return hhmm(value) if measure.is_time else round(value, 2)


def _number(measure: Measure, plain: str | float) -> float:
    if not isinstance(plain, str):
        return plain
    at = time.fromisoformat(plain)
    seconds = at.hour * HOUR + at.minute * MINUTE
    is_evening_before = measure is Measure.WENT_TO_BED and seconds > DAY / 2
    return float(seconds - DAY * is_evening_before)


def _day(text: str) -> int:
    return day_number(date.fromisoformat(text))
