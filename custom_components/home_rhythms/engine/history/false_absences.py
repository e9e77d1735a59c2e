"""The absences that were none: a phone drifted out of the home zone while its owner was in.

Someone who leaves moves about first, uses a door, and leaves stillness behind. An absence that
lacks one of these is false, provided that this person's long absences nearly always have it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ..model.arrays import Bools, Floats
from ..model.clock import DAY, HOUR, MINUTE
from ..model.spans import NEVER, Spans
from .signs_of_life import Role, merged_times, movements

if TYPE_CHECKING:
    from .view import History

# A judgement: a phone finds its true position again within this time.
LONGEST_SECONDS = 3 * HOUR
# A phone leaves the zone up to this long after the door has shut, and enters it as long before.
DOOR_SECONDS = 15 * MINUTE
# Or it is ahead of the door by this much, as when Wi-Fi tells.
PHONE_LEAD_SECONDS = 2 * MINUTE
# Too short for an errand on foot, so it takes a door to believe it.
BRIEF_SECONDS = 10 * MINUTE
WINDOW_DAYS = 28
# A mark of leaving is relied on if this share of the long absences have it.
RELIABLE_SHARE = 0.9
# Not every way out has a sensor, so doors are relied on only after this many long absences.
MIN_ABSENCES = 3
# A restart in the middle of an absence does not end it.
_BRIDGED_SECONDS = HOUR


@dataclass(frozen=True, slots=True)
class PhoneRecord:
    """A person's false absences that began before `until`, and what their real ones look like."""

    SHELF: ClassVar[str] = "phone"

    entities: tuple[int]
    until: float
    false: tuple[tuple[float, float], ...]
    uses_door: bool
    moves_first: bool
    leaves_stillness: bool


def false_absences(history: "History", key: int) -> Spans:
    """A person's false absences. One that goes on and is in doubt counts as false so far."""
    if (record := history.store.shelf(PhoneRecord).get(str(key))) is None:
        return NEVER
    return Spans.of(record.false) | _Absences(history, key, record.until).false(record)


def review_phone(history: "History", key: int) -> PhoneRecord:
    """Learn how a person leaves, and judge their absences of the last weeks by that."""
    before = history.store.shelf(PhoneRecord).get(str(key))
    start = history.now - WINDOW_DAYS * DAY
    absences = _Absences(history, key, start)
    long = absences.back - absences.left > LONGEST_SECONDS
    count = int(long.sum())
    marks = False, True, True
    if count:
        alone = long & absences.alone
        marks = (
            count >= MIN_ABSENCES and _is_reliable(absences.used_door[long]),
            _is_reliable(absences.moved_first[long]),
            _is_reliable(~absences.went_on[alone]),
        )
    until = history.now - LONGEST_SECONDS - DOOR_SECONDS
    older = (row for row in (before.false if before else ()) if history.kept_since < row[0] < start)
    found = (
        row for row in absences.false(PhoneRecord((key,), until, (), *marks)) if row[0] < until
    )
    return PhoneRecord((key,), until, (*older, *found), *marks)


def _is_reliable(marked: Bools) -> bool:
    return bool(marked.sum() >= RELIABLE_SHARE * len(marked))


def _any_between(times: Floats, starts: Floats, ends: Floats) -> Bools:
    return np.asarray(times.searchsorted(ends, "right") > times.searchsorted(starts))


def _reported(history: "History", key: int, start: float) -> tuple[Spans, Spans]:
    """When a phone said that it was at home, and when away."""
    away = history.reported_time_in(key, "left", start)
    return history.observed(key, start) - away, away


class _Absences:
    """The absences that a phone has reported since a moment, and what the sensors saw of each."""

    def __init__(self, history: "History", key: int, start: float) -> None:
        self._history, self._key = history, key
        home, away = _reported(history, key, start - 1)
        away = away.bridged(_BRIDGED_SECONDS) - home
        # One that was under way when the phone was first heard has no departure to judge.
        departed = (away.starts >= start) & home.contains(away.starts)
        self.left, self.back = away.starts[departed], away.ends[departed]
        self._ended = home.contains(self.back)
        self._since = float(self.left.min(initial=history.now)) - DOOR_SECONDS

    def false(self, record: PhoneRecord) -> Spans:
        """Those that are false, for a person who leaves as the record says."""
        lengths = self.back - self.left
        doubtful = lengths <= LONGEST_SECONDS
        if doubtful.any():
            outer = self._uses(self._history.outer_doors)
            doubtful &= ~(self._at_departure(outer) | self._at_return(outer))
        if not doubtful.any():
            return NEVER
        brief = (lengths <= BRIEF_SECONDS) & self._ended
        false = self._watching(self._doors) & (brief | record.uses_door) & ~self.used_door
        false &= brief | ~self._by_another_door
        if record.moves_first:
            false |= self._watching(self._moving) & ~self.moved_first
        if record.leaves_stillness:
            false |= self.alone & self.went_on
        false &= doubtful
        return Spans(self.left[false], self.back[false])

    @cached_property
    def used_door(self) -> Bools:
        """Whether a door that may lead outside was used as the phone left."""
        return self._at_departure(self._uses(self._doors))

    @cached_property
    def moved_first(self) -> Bools:
        """Whether anything moved as the phone left."""
        return self._at_departure(self._movements)

    @cached_property
    def went_on(self) -> Bools:
        """Whether something moved in the first minutes of the absence."""
        ends = np.minimum(self.left + DOOR_SECONDS, self.back - PHONE_LEAD_SECONDS)
        return _any_between(self._movements, self.left + PHONE_LEAD_SECONDS, ends)

    @cached_property
    def alone(self) -> Bools:
        """Whether nobody else was at home in the first minutes of the absence."""
        history = self._history
        home = Spans.union(
            _reported(history, key, self._since)[0]
            for key, entity in history.entities.items()
            if entity.domain == "person" and key != self._key
        )
        first, last = self.left + PHONE_LEAD_SECONDS, self.left + DOOR_SECONDS
        return np.asarray(home.elapsed(last) == home.elapsed(first))

    @property
    def _by_another_door(self) -> Bools:
        """Whether any one door was used at both ends, with nothing unexplained in between."""
        found = np.zeros(len(self.left), bool)
        for times in (self._uses([key]) for key in self._any_doors):
            found |= self._at_departure(times) & self._at_return(times)
        middle = self.left + PHONE_LEAD_SECONDS, self.back - DOOR_SECONDS
        return np.asarray(found & ~(self.alone & _any_between(self._movements, *middle)))

    def _at_departure(self, times: Floats) -> Bools:
        return _any_between(times, self.left - DOOR_SECONDS, self.left + PHONE_LEAD_SECONDS)

    def _at_return(self, times: Floats) -> Bools:
        used = _any_between(times, self.back - PHONE_LEAD_SECONDS, self.back + DOOR_SECONDS)
        return np.asarray(used & self._ended)

    def _watching(self, keys: list[int]) -> Bools:
        """Whether there are such sensors, and most of them could see each departure."""
        seen = [self._history.observed(key, self._since).contains(self.left) for key in keys]
        return np.asarray(np.sum([np.zeros(len(self.left)), *seen], axis=0) > len(keys) / 2)

    @cached_property
    def _roles(self) -> dict[int, Role]:
        return self._history.life_sensors

    @property
    def _moving(self) -> list[int]:
        return [key for key, role in self._roles.items() if role >= Role.MOTION]

    @cached_property
    def _any_doors(self) -> list[int]:
        entities = self._history.entities
        return [key for key in self._roles if entities[key].device_class == "door"]

    @cached_property
    def _doors(self) -> list[int]:
        """The outer doors, and every door for as long as no outer one but a garage's is known."""
        outer = self._history.outer_doors
        known = any(key in outer for key in self._any_doors)
        return outer if known else outer + self._any_doors

    def _uses(self, doors: list[int]) -> Floats:
        return merged_times(self._history.events(k, None, self._since).times for k in doors)

    @cached_property
    def _movements(self) -> Floats:
        return merged_times(movements(self._history, self._since).values())
