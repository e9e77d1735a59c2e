"""The days on record, as far as the asker may look at them."""

from functools import cached_property

from .....detectors import days
from .....model.days import Day, Measure, Unknown
from .....model.spans import Spans
from ...answer import cannot_answer
from ..scope import Scope


class Record:
    """Every day up to today, and the night that begins this evening."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.scene = scope, scope.scene
        self.today = self.scene.clock.day(self.scene.now)
        self.first = days.first_day(self.scene)
        self._rows: dict[int, Day] = {}

    def between(self, first: int, last: int) -> list[Day]:
        """A row for each of these days, even from before the record began."""
        wanted = range(first, last + 1)
        if missing := [day for day in wanted if day not in self._rows]:
            rows = days.days_between(self.scene, missing[0], missing[-1])
            if missing[-1] > self.today:
                rows.append(days.night_ahead(self.scene))
            self._rows |= {row.day: row for row in rows}
        unseen = dict.fromkeys(Measure, Unknown.UNSEEN)
        return [self._rows.get(day) or Day(day, unknown=unseen) for day in wanted]

    def may_tell(self, rows: list[Day]) -> bool:
        """Whether the asker may look at every sensor behind these days."""
        keys = {*self.scene.history.presence_keys, *days.night_sensors(self.scene)}
        return self.scope.may_tell(keys.union(*(row.entities for row in rows)))

    def allowed(self, first: int, last: int) -> list[Day]:
        """As `between`, but refuses if the asker may not look at them."""
        if not self.may_tell(rows := self.between(first, last)):
            raise cannot_answer("answer.unknown_thing.hidden_sensors")
        return rows

    @cached_property
    def left_at(self) -> float | None:
        """When the home seems to have been left. Only a return will make that sure."""
        return days.left_at(self.scene)

    def absences(self, first: int, last: int) -> Spans:
        """The times in which the home was empty on these days, each from its start to its end."""
        at, now = self.scene.clock.at, self.scene.now

        def of(day: int) -> Spans:
            # Their ends are cut to the second, so one that goes on would seem to have just ended.
            own = self.between(day, day)[0].absences
            return Spans.of((start, now if end > now - 1 else end) for start, end in own)

        self.between(first, last)
        while of(first).includes(at(first)):
            first -= 1
        while last < self.today and of(last).includes(at(last + 1)):
            last += 1
        found = Spans.union(map(of, range(first, last + 1)))
        if self.between(last, last)[0].provisional and self.left_at is not None:
            found |= Spans.of([(self.left_at, now)])
        # What lay for under a minute on one side of a midnight is not kept.
        return found.bridged(60)
