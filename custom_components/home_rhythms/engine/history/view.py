"""What detectors and questions may know of the past."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ..extract.taxonomy import TRAITS, source_of
from ..model.entities import Site, Siting
from ..model.readings import SLOT_SECONDS, Slots
from ..model.settings import Settings
from ..model.spans import NEVER, Spans
from ..store.events import Events
from .exclusions import Exclusion
from .false_absences import false_absences
from .faults import faulty_time
from .reported import Reported
from .signs_of_life import Role, find_life_sensors
from .sites import sitings
from .tracks import Tracks


class History(Reported):
    """What was reported, less what is not to be believed, and where the sensors and people are."""

    def __init__(self, tracks: Tracks, settings: Settings, now: float) -> None:
        super().__init__(tracks, now)
        self._settings = settings
        self._false_absences: dict[int, Spans] = {}

    @cached_property
    def excluded(self) -> Spans:
        """The periods that nothing may be learned from."""
        return Spans.of(
            row.period(self.store, self.now) for row in self.store.shelf(Exclusion).values()
        )

    @cached_property
    def sitings(self) -> dict[int, Siting]:
        """Where each stored entity is taken to be, and why."""
        return sitings(self.store)

    def read_sites_again(self) -> None:
        """Take note of what has just been learned of sites and of phones."""
        for name in ("sitings", "life_sensors"):
            self.__dict__.pop(name, None)
        self._false_absences.clear()

    def site(self, key: int) -> Site:
        """Where an entity is: by the options, or else the registries, or else its behaviour."""
        siting = self.sitings.get(key)
        return siting.site if siting else Site.INDOORS

    @property
    def outer_doors(self) -> list[int]:
        """The keys of the followed doors that lead outside."""
        return [key for key in self.entities if self.site(key) is Site.OUTER_DOOR]

    @cached_property
    def life_sensors(self) -> dict[int, Role]:
        """By key, the role of each followed entity that can show that someone is about."""
        return find_life_sensors(self)

    @cached_property
    def _people(self) -> set[int]:
        return {key for key, entity in self.store.entities.items() if entity.domain == "person"}

    @cached_property
    def residents(self) -> int:
        """How many live here: as the user says, or else each `person`, even with no tracker."""
        return self._settings.residents or sum(
            key in self.entities or self._tracks.first_seen(key) is None
            for key in self._people
            if self.store.entities[key].followed
        )

    def false_absences(self, key: int) -> Spans:
        """When a person's phone had drifted out of the home zone. Nothing else here shows it."""
        if key not in self._people:
            return NEVER
        if key not in self._false_absences:
            self._false_absences[key] = false_absences(self, key)
        return self._false_absences[key]

    def _covering(self, key: int, word: str | None, start: float, end: float) -> Events:
        events = self._tracks.events(key, word, start, end)
        if key in self._people and (false := self.false_absences(key)):
            return events.part(~false.contains(events.times))
        return events

    def _hides_events(self, key: int) -> bool:
        return bool(self.false_absences(key))

    @cached_property
    def faults(self) -> dict[int, Spans]:
        """By key, the time in which a sensor was at fault."""
        return faulty_time(self.store, self.now)

    def read_faults_again(self) -> None:
        """Take note of the faults that have just begun or ended."""
        self.__dict__.pop("faults", None)

    def observed(self, key: int, start: float, end: float = np.inf) -> Spans:
        """The time in which the entity could see: it was available, and not at fault."""
        available = self.available(key, start, end)
        return available - self.faults[key] if key in self.faults else available

    def time_in(self, key: int, word: str, start: float, end: float = np.inf) -> Spans:
        """The observed time in which a word held, for a source whose words last."""
        spans = self.reported_time_in(key, word, start, end)
        if not (false := self.false_absences(key)):
            return spans
        return (
            spans | (false & self.observed(key, start, end)) if word == "arrived" else spans - false
        )

    def reported_time_in(self, key: int, word: str, start: float, end: float = np.inf) -> Spans:
        """As `time_in`, but taking a phone at its word."""
        spans = self._said(key, word, start, end)
        return spans & self.observed(key, max(start, self.word_since(key, word)), end)

    def slots(self, key: int, start: float, end: float = np.inf, *, seeded: bool = False) -> Slots:
        """As `reported_slots`, without the readings of a sensor that was at fault."""
        slots = self.reported_slots(key, start, end, seeded=seeded)
        if key in self.faults:
            faulty = self.faults[key].contains(slots.starts + SLOT_SECONDS / 2)
            for column, blank in zip(slots.columns, (np.nan, np.nan, np.nan, 0), strict=True):
                column[faulty] = blank
        return slots

    def unfinished_slot(self, key: int) -> Slots:
        """The readings so far of the slot that holds now, unless later ones are summed up in it."""
        slot = self.store.readings.slots(key, int(self.now // SLOT_SECONDS), 1).unseeded()
        is_sound = not self.faults.get(key, NEVER).includes(self.now)
        return slot.only(is_sound & (slot.seconds <= self.now % SLOT_SECONDS + 1))

    @cached_property
    def presence_keys(self) -> list[int]:
        """The entities that tell whether the home is away."""
        if self._settings.away_entity:
            chosen = self.store.entities.find(self._settings.away_entity)
            return [chosen.key] if chosen else []
        return [key for key, entity in self.entities.items() if entity.domain == "person"]

    def presence(
        self, start: float, end: float = np.inf, keys: Iterable[int] | None = None
    ) -> tuple[Spans, Spans]:
        """The time with someone known to be home, and the time with everyone away.

        Those whose state is not known are passed over, so with nobody known it is neither.
        """
        home, away = [], []
        for key in self.presence_keys if keys is None else keys:
            source = source_of(self.store.entities[key])
            words = (*source.words, *source.formerly)
            gone = Spans.union(
                self.time_in(key, w, start, end) for w in words if TRAITS[w].means_away
            )
            away.append(gone)
            home.append(self.observed(key, start, end) - gone)
        someone = Spans.union(home)
        return someone, Spans.union(away) - someone

    def away(self, start: float, end: float = np.inf) -> Spans:
        """The time in which everyone was away."""
        return self.presence(start, end)[1]
