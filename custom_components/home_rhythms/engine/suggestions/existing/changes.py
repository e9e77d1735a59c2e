"""Which changes of a thing were an automation's, and what set them off."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...extract.taxonomy import CONTACT, MOTION, PERSON, PRESENCE, source_of
from ...history.details import automations_behind
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY
from ...model.entities import EventType, Origin, Site
from ...model.spans import Spans
from ...scene import Scene
from ..actions import action_for

# A judgement: long enough to have seen an automation at work before a month without it.
LOOK_BACK_SECONDS = 70 * DAY
# Nobody reaches a switch this soon after a sensor has noticed them.
PROMPT_SECONDS = 1.0
# A change that is known to be an automation's may come later, as a lock or a cloud's bulb is slow.
SLOW_SECONDS = 10.0
# With fewer changes, nothing that is asked here can be beyond chance.
MIN_CHANGES = 8
# A judgement: so much of what something does must follow an event, for that to be its trigger.
_TRIGGER_SHARE = 0.2

_TRIGGER_DOMAINS = frozenset(
    {"binary_sensor", "person", "sun", "event", "lock", "media_player", "alarm_control_panel"}
)
# What follows any other source at once, such as a wall switch's input, may be a person's doing.
_SENSING = (MOTION, PRESENCE, CONTACT, PERSON)


@dataclass(frozen=True, slots=True)
class Changes:
    """The times at which one effect came about."""

    effect: EventType
    times: Floats
    known: Bools
    """Its origin says that an automation made it."""
    prompt: Bools
    """It came at once after a sensor that it often follows so."""
    triggers: tuple[EventType, ...]
    """The events that many of those two sorts follow."""

    def automation(self, scene: Scene, moments: Floats) -> str | None:
        """The automation that made most of the changes at these moments, if runs were seen."""
        counts = automations_behind(scene.history, self.effect.key, moments)
        name, count = max(counts.items(), key=lambda item: item[1], default=(None, 0))
        return name if 2 * count > counts.total() else None


def since(scene: Scene) -> float:
    """The earliest moment that is looked at."""
    return max(scene.now - LOOK_BACK_SECONDS, scene.history.kept_since)


def effects(scene: Scene) -> Iterator[EventType]:
    """The events that an action can bring about, and that have happened often enough."""
    history, start = scene.history, since(scene)
    for key, entity in history.entities.items():
        source = source_of(entity)
        if source.lasts and history.site(key) not in (Site.SETTING, Site.PHONE):
            for word in source.words:
                effect = EventType(key, word)
                if action_for(entity, word) and len(history.times(effect, start)) >= MIN_CHANGES:
                    yield effect


def stays_within(spans: Spans, moments: Floats, seconds: float) -> Bools:
    """For each moment, whether all of the next so many seconds lie in the spans."""
    return np.isclose(spans.seconds_between(moments, moments + seconds), seconds)


class Triggers:
    """Every event that may set an automation off, in one order of time. They are read if needed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        entities = scene.history.entities_and_context.values()
        self._types = [
            EventType(entity.key, word)
            for entity in entities
            if entity.domain in _TRIGGER_DOMAINS
            for word in source_of(entity).words
        ]
        self._senses = np.array(
            [source_of(scene.entity(key)) in _SENSING for key, _ in self._types], bool
        )
        self._keys = np.array([key for key, _ in self._types], np.int64)

    @cached_property
    def _events(self) -> tuple[Floats, Ints]:
        """Their times, and the place of each one's type."""
        start, series = since(self._scene), []
        for event_type in self._types:
            self._scene.allow_stop()
            series.append(self._scene.history.times(event_type, start))
        times = np.concatenate([np.empty(0), *series])
        places = np.repeat(np.arange(len(series)), np.array(list(map(len, series)), np.int64))
        order = np.argsort(times)
        return times[order], places[order]

    def changes_of(self, effect: EventType) -> Changes:
        """An effect's changes, and which of them an automation made."""
        events = self._scene.history.events(*effect, since(self._scene))
        known = events.origins == Origin.AUTOMATION.value
        times, places = self._events
        first = times.searchsorted(events.times - np.where(known, SLOW_SECONDS, PROMPT_SECONDS))
        counts = times.searchsorted(events.times, "right") - first
        # One item for each change and each event just before it.
        change = np.repeat(np.arange(len(events)), counts)
        place = places[np.arange(len(change)) + (first - (np.cumsum(counts) - counts))[change]]
        counted = (known[change] | self._senses[place]) & (self._keys[place] != effect.key)
        change, place = change[counted], place[counted]
        totals = np.bincount(place, minlength=len(self._types))
        is_trigger = totals >= max(MIN_CHANGES, _TRIGGER_SHARE * (known.sum() or len(events)))
        prompt = np.zeros(len(events), bool)
        prompt[change[is_trigger[place]]] = True
        found = tuple(self._types[place] for place in np.flatnonzero(is_trigger))
        return Changes(effect, events.times, known, prompt & ~known, found)
