"""Follows a power sensor's readings, and the runs in them."""

import math

from ..model.appliances import MOST_WAIT_SECONDS
from ..model.entities import Entity, Origin, Rows
from .appliances import ApplianceFollower
from .extractor import Extract
from .false_zeros import FalseZeros
from .numbers import NumberExtractor
from .units import to_watts


class PowerExtractor(NumberExtractor):
    """As `NumberExtractor`, with the events `started` and `finished`."""

    def __init__(self, entity: Entity, first_at: float) -> None:
        super().__init__(entity)
        self.appliance = ApplianceFollower(entity.key, first_at)
        self.known_at: list[float] = []
        """When each of the last batch's events came to be known."""
        self._zeros = FalseZeros()
        self._to_watts = 1.0
        self._seen_again_at: list[float] = []
        """The starts of observed time during a pause. If that is a finish, their word is wrong."""

    def feed(self, rows: Rows, until: float) -> Extract:
        """Return what the next rows hold. The last state is known to hold `until` then."""
        self._to_watts, runs = to_watts(self.entity.unit), self.appliance.runs
        if not len(rows.times) and until < self._clock:
            runs.set_back()
        out = super().feed(rows, until)
        self._believe_zero(self._clock)
        runs.pass_time(self._clock)
        found, runs.found = runs.found, []
        out.events = [(at, word, Origin.DEVICE_OR_PERSON) for at, word, _ in found]
        self.known_at = [known for _, _, known in found]
        if self._seen_again_at:
            self._restate([(at, known) for at, word, known in found if word == "finished"])
        return out

    def _take(self, at: float, value: float) -> None:
        if at < self._clock:
            self.appliance.runs.set_back()
            self.appliance.runs.forget()
        self._believe_zero(at)
        watts = value * self._to_watts
        self.appliance.take(at, watts)
        is_in_doubt = self._zeros.doubts(at, watts)
        super()._take(at, value)
        if is_in_doubt:
            self._out.reading_values[-1] = math.nan
            self._reading = at, math.nan

    def _believe_zero(self, now: float) -> None:
        if (at := self._zeros.believed_at) is not None and at <= now:
            self._zeros.believed_at = None
            self._read(at, 0.0)

    def _start_observing(self, at: float) -> None:
        super()._start_observing(at)
        self._first_word = self.appliance.runs.word
        if self.appliance.runs.finish_due:
            self._seen_again_at.append(at)

    def _restate(self, finishes: list[tuple[float, float]]) -> None:
        """Correct the stretches that began between a finish and the moment when it was known."""
        out, starts = self._out, self._seen_again_at
        wrong = {at for at in starts if any(end < at <= known for end, known in finishes)}
        out.restated += [(at, "finished") for at in wrong]
        out.seen = [
            row._replace(word="finished") if row.start in wrong else row for row in out.seen
        ]
        if self._since in wrong:
            self._first_word = "finished"
        self._seen_again_at = [at for at in starts if at > self._clock - MOST_WAIT_SECONDS]
