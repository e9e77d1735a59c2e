"""Follows a power sensor: finds its runs, and learns as it goes how to find them.

It learns at a reading, from the readings before it. So it is causal, and gives the same result
however the rows are divided into batches.
"""

import math
from bisect import bisect_right
from dataclasses import replace

from ..model.appliances import Appliance, ApplianceChoice
from ..model.clock import DAY, HOUR
from .draws import Draw, DrawRecorder
from .run_learning import learn
from .runs import RunFinder

# The rules change a few times at first, and then seldom. Before the oldest that are kept, only the
# moment at which an event came to be known is less exact.
_KEPT_RULES = 200


class ApplianceFollower:
    """`record` is what to store. It is replaced whenever it changes."""

    def __init__(self, key: int, first_at: float) -> None:
        self.runs = RunFinder()
        self.record = Appliance((key,), first_at, first_at)
        self._recorder = DrawRecorder(first_at)
        self._choice = ApplianceChoice()
        self._described: bool | None = None
        self._learns_from = first_at + HOUR
        self._review_at = -math.inf

    def prepare(
        self, stored: Appliance | None, choice: ApplianceChoice, described: bool | None, at: float
    ) -> None:
        """Before a batch: take up what another feed has stored, and what the user has set.

        A stored record that began later than this feed is passed over: the feed is importing an
        older past, from which it learns a record to replace that one.
        """
        self._choice, self._described, self._review_at = choice, described, -math.inf
        own = self.record
        if stored is None or stored.began_at > own.began_at + HOUR:
            return
        if (stored.learned_at, stored.changed_at) != (own.learned_at, own.changed_at):
            self.record, self._recorder = stored, DrawRecorder(stored.learned_at)
            # The record may be that of an import under way. Learning now would overwrite it.
            self._learns_from = at + HOUR

    def take(self, at: float, watts: float) -> None:
        """Take the next reading, or NaN if there is none."""
        self.runs.pass_time(at)
        self._recorder.take(at, watts)
        if at >= self._review_at and self.runs.is_settled:
            self._review(at, watts)
        if math.isnan(watts):
            self.runs.lose_sight(at)
        else:
            self.runs.take(at, watts)

    def _review(self, at: float, watts: float) -> None:
        """Learn if that is due, and put the right rules in force."""
        record = self.record
        if at < max((record.learned_at, *record.changed_at[-1:])):
            # An earlier feed covered this time. Its rules are used, so as to find the same runs.
            later = record.changed_at[bisect_right(record.changed_at, at) :]
            self.runs.rules, self._review_at = record.rules_at(at), min((*later, record.learned_at))
            return
        if at >= self._learning_due:
            self._learn(at, watts)
        record = self.record
        self.runs.rules = rules = self._choice.over(record.learned, self._described)
        self._review_at = self._learning_due
        if rules != record.rules_at(at):
            self.record = replace(
                record,
                changed_at=(*record.changed_at, at)[-_KEPT_RULES:],
                rules=(*record.rules, rules)[-_KEPT_RULES:],
            )

    @property
    def _learning_due(self) -> float:
        """Hourly at first and daily in the end, since each time is a write to the store."""
        record = self.record
        wait = min(max((record.learned_at - record.began_at) / 4, HOUR), DAY)
        return max(record.learned_at + wait, self._learns_from)

    def _learn(self, at: float, held_watts: float) -> None:
        record = self.record
        seconds, watts = self._recorder.after(record.seconds, record.watts)
        learned = learn(record.learned, Draw(seconds, watts))
        self.record = replace(record, learned_at=at, learned=learned, seconds=seconds, watts=watts)
        self._recorder = DrawRecorder(at)
        self._recorder.take(at, held_watts)
