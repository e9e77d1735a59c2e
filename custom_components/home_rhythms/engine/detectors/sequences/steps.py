"""Which events can be steps, and which of them confirmed patterns link."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ...extract.taxonomy import TRAITS, source_of
from ...history.signs_of_life import Role, role_of
from ...model.arrays import Floats
from ...model.clock import MINUTE
from ...model.entities import EventType, Origin
from ...model.spans import Spans
from ...scene import Scene
from ...stats.pairs import waits
from ..patterns import GROUP_COMMAND_SECONDS, Status, Trivia, ranked

# What ends this soon after it began, as a door's opening does, is one act with its beginning.
# A judgement: getting out of bed, or switching off the television, is a step of its own.
SHORT_USE_SECONDS = 10 * MINUTE
# Nobody reacts this fast, so what mostly follows another event so soon is a machine's doing.
REACTION_SECONDS = 1.0


class Events:
    """The events of a period that can be steps, and the confirmed patterns between them."""

    def __init__(self, scene: Scene, start: float, end: float, ignored: Spans) -> None:
        self.scene, self.start, self.end, self._ignored = scene, start, end, ignored
        self._times: dict[EventType, Floats] = {}
        self.after: dict[EventType, set[EventType]] = defaultdict(set)
        """By event, those that are confirmed to follow it."""
        self.before: dict[EventType, set[EventType]] = defaultdict(set)
        links, echoes = self._links()
        usable = {event for link in links for event in link} - echoes
        usable = {event for event in usable if self._is_an_act(event)}
        usable -= self._members_of(usable)
        for a, b in links:
            if a in usable and b in usable:
                self.after[a].add(b)
                self.before[b].add(a)
        self.types = sorted(self.after.keys() | self.before.keys())

    def times(self, event: EventType) -> Floats:
        """When an event happened in the period."""
        if (times := self._times.get(event)) is None:
            times = self.scene.history.times(event, self.start, self.end)
            times = self._times[event] = times[~self._ignored.contains(times)]
        return times

    def see_one_presence(self, one: EventType, other: EventType) -> bool:
        """Whether both events say that someone is in the same place, or that nobody is."""
        a, b = self.scene.entity(one.key), self.scene.entity(other.key)
        together = (a.area and a.area == b.area) or (a.device and a.device == b.device)
        alike = TRAITS[one.word].ends == TRAITS[other.word].ends
        return bool(together and alike and min(role_of(a), role_of(b)) >= Role.MOTION)

    def _links(self) -> tuple[list[tuple[EventType, EventType]], set[EventType]]:
        """The pairs that were confirmed by the period's end, and the events that only echo."""
        followed = self.scene.history.entities
        links, echoes = [], set()
        for row in ranked(self.scene):
            a, b = row.pattern.entities
            if row.status is not Status.CONFIRMED or a not in followed or b not in followed:
                continue
            self.scene.allow_stop()
            for variant in row.pattern.variants:
                if variant.status is Status.CONFIRMED and (variant.confirmed_at or 0) <= self.end:
                    pair = row.pattern.event_types(variant)
                    if row.trivia is None:
                        links.append(pair)
                    delay = variant.discovery.typical_delay_seconds or 0.0
                    wired = delay <= REACTION_SECONDS or row.trivia is Trivia.SAME_DEVICE
                    if wired and row.trivia is not Trivia.GROUP and self._is_echo(*pair):
                        echoes.add(pair[1])
        return links, echoes

    def _is_echo(self, cause: EventType, effect: EventType) -> bool:
        """Whether the effect mostly comes at once, and not through a group that the cause is in."""
        stands_for_it = self.scene.entity(effect.key).members and self._mostly(cause, effect)
        return not stands_for_it and self._mostly(effect, cause, REACTION_SECONDS, 0)

    def _mostly(
        self,
        event: EventType,
        other: EventType,
        since: float = GROUP_COMMAND_SECONDS,
        until: float = GROUP_COMMAND_SECONDS,
    ) -> bool:
        """Whether most of an event's times have the other just before or after them."""
        near = waits(self.times(event) - since, self.times(other)) <= since + until
        return 2 * int(near.sum()) > len(near)

    def _is_an_act(self, event: EventType) -> bool:
        """Whether it is neither mostly an automation's doing nor the end of a short use."""
        events = self.scene.history.events(event.key, None, self.start, self.end)
        own = events.of(event.word)
        if 2 * np.count_nonzero(own.origins == Origin.AUTOMATION) >= len(own):
            return False
        # A player that starts playing is also on. One word for that is enough.
        also = source_of(self.scene.entity(event.key)).also
        if any(self._mostly(event, EventType(event.key, w)) for w in also if also[w] == event.word):
            return False
        if not TRAITS[event.word].ends:
            return True
        lasted = own.times - np.append(-np.inf, events.times)[events.times.searchsorted(own.times)]
        return 2 * int((lasted >= SHORT_USE_SECONDS).sum()) >= len(lasted)

    def _members_of(self, events: Iterable[EventType]) -> set[EventType]:
        """The events of groups' members that the group stands for.

        A group of all the lights does not: it changes with only a few of each member's events.
        """
        found, stored = set(), self.scene.history.store.entities
        for event in events:
            members = {stored.find(name) for name in self.scene.entity(event.key).members}
            while members := members - {None}:
                its = (EventType(member.key, event.word) for member in members if member)
                new = {one for one in its if one not in found and self._mostly(one, event)}
                found |= new
                members = {stored.find(name) for one in new for name in stored[one.key].members}
        return found
