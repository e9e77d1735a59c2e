"""Carries a power sensor's run, and what is learned of it, from one feed to the next."""

import math

from ..extract.extractor import Extract
from ..extract.power import PowerExtractor
from ..extract.runs import DROPOUT_SECONDS
from ..model.appliances import MOST_WAIT_SECONDS, Appliance, Pause, UnsentFinish
from ..model.clock import DAY
from ..model.entities import Entity, Level, Rows
from ..store import Store
from ..store.appliances import choice_of, record_of


class StoredAppliance(PowerExtractor):
    """A `PowerExtractor` that begins where the store left off, and keeps the store up to date."""

    def __init__(
        self, store: Store, entity: Entity, first_at: float, level: Level, fills_gap: bool
    ) -> None:
        super().__init__(entity, first_at)
        self._store, self._name = store, str(entity.key)
        self._is_live, self._fills_gap = level is Level.LIVE, fills_gap
        self._resumed_from = self._resume(first_at)

    def feed(self, rows: Rows, until: float) -> Extract:
        """As `PowerExtractor.feed`. A finish that is heard live is stored as unsent."""
        records, appliance = self._store.shelf(Appliance), self.appliance
        if len(rows.times):
            stored = records.get(self._name)
            if self._is_live and stored and stored.learned_at > until + DAY:
                stored = None  # The clock had run ahead. Waiting for it would stop all learning.
            choice = choice_of(self._store, self.entity.key)
            appliance.prepare(stored, choice, self.entity.is_appliance, rows.times[0])
        before, extract = appliance.record, super().feed(rows, until)
        if appliance.record is not before:
            records[self._name] = appliance.record
        if self._is_live and self._fills_gap and until <= self._resumed_from + DROPOUT_SECONDS:
            # The feed after the gap has taken over this run too, and will finish it.
            extract.events, self.known_at = [], []
        if self._is_live:
            self._note_finishes(extract)
        if self._is_live and not self._fills_gap:
            self._note_pause()
        return extract

    def _resume(self, at: float) -> float:
        """Take over a run that was just lost from sight. Returns when it was, or minus infinity."""
        store, key, runs = self._store, self.entity.key, self.appliance.runs
        lost_at = store.timeline.last_seen(key, at) or -math.inf
        is_recent = lost_at - 0.001 <= at <= lost_at + DROPOUT_SECONDS
        if not is_recent or store.timeline.last_word(key, at) != "started":
            return -math.inf
        pause = store.shelf(Pause).get(self._name)
        if pause and -0.001 <= lost_at - pause.at <= MOST_WAIT_SECONDS:
            runs.rules = record_of(store, key).rules_at(pause.at)
            runs.resume(lost_at, pause.at)
        else:
            runs.resume(lost_at, None)
        return lost_at

    def _note_finishes(self, extract: Extract) -> None:
        store, key = self._store, self.entity.key
        for at, word, _ in extract.events:
            if word == "finished" and not store.timeline.count(key, word, at, at):
                store.shelf(UnsentFinish)[f"{key} {at:.3f}"] = UnsentFinish((key,), at)

    def _note_pause(self) -> None:
        pauses, at = self._store.shelf(Pause), self.appliance.runs.paused_at
        if at is None:
            pauses.pop(self._name, None)
        elif pauses.get(self._name) != (pause := Pause((self.entity.key,), at)):
            pauses[self._name] = pause
