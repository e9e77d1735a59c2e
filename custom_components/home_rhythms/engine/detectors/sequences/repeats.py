"""When two chains tell the same routine."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...history.signs_of_life import Role, role_of
from ...model.arrays import Floats
from ...model.clock import HOUR
from ...model.spans import Spans
from ...scene import Scene
from ...stats.usual_times import UsualTime, around_the_clock
from .model import MIN_STEPS, Chain
from .occurrences import completions, reach
from .steps import Events
from .timing import times_of_day

# A judgement: what is done at all hours tells less of the day than what has its time.
UNTIMED_WEIGHT = 0.25


@dataclass
class Found:
    """A chain, and the times at which it was completed in the period that is searched."""

    events: Events
    chain: Chain

    @cached_property
    def times(self) -> Floats:
        """Of each step (columns) on each occasion (rows)."""
        return completions(reach(self.chain, self.events.times, self.events.scene.clock))

    @cached_property
    def usual_times(self) -> tuple[UsualTime, ...]:
        return times_of_day(self.events.scene.clock.wall(self.times[:, 0]))

    @cached_property
    def keys(self) -> set[int]:
        return {step.key for step in self.chain.steps}

    @cached_property
    def merit(self) -> float:
        """Its days, times its steps after the first. Far less if it has no time of day."""
        days = len(set(self.events.scene.clock.days(self.times[:, 0]).tolist()))
        return days * (len(self.chain.steps) - 1) * (1 if self.usual_times else UNTIMED_WEIGHT)

    @cached_property
    def _parts(self) -> set[int]:
        return {_part_played(self.events.scene, key) for key in self.keys}

    def repeats(self, other: "Found") -> bool:
        """Whether they share three steps, mostly happen together, or walk the same rooms."""
        if not (shared := len(self._parts & other._parts)):
            return False
        if shared >= 2 and (self._is_a_mere_walk or other._is_a_mere_walk):
            return True
        if shared >= MIN_STEPS and (
            share_steps(self.events.scene, self.chain, other.chain) or self._same_hour(other)
        ):
            return True
        return self._during(other) or other._during(self)

    def _same_hour(self, other: "Found") -> bool:
        if not (self.usual_times and other.usual_times):
            return False
        return around_the_clock(self.usual_times[0].time - other.usual_times[0].time) <= HOUR

    def _during(self, other: "Found") -> bool:
        spans = Spans.merged(other.times[:, 0], other.times[:, -1])
        inside = spans.contains(self.times).any(axis=1)
        return 2 * int(inside.sum()) > len(self.times)

    @cached_property
    def _is_a_mere_walk(self) -> bool:
        """Whether it is only movement, at no particular time."""
        roles = (role_of(self.events.scene.entity(key)) for key in self.keys)
        return min(roles) >= Role.MOTION and not self.usual_times


def _part_played(scene: Scene, key: int) -> int:
    """An entity's key, or 0 for any person: it is one routine, whoever comes home."""
    return 0 if scene.entity(key).domain == "person" else key


def share_steps(scene: Scene, one: Chain, other: Chain) -> bool:
    """Whether two chains have three entities in the same order."""
    parts = ([_part_played(scene, step.key) for step in chain.steps] for chain in (one, other))
    return in_order(*parts) >= MIN_STEPS


def in_order(these: Sequence[Hashable], those: Sequence[Hashable]) -> int:
    """The length of the longest common subsequence of two series that repeat no value."""
    places = [those.index(one) for one in these if one in those]
    longest: list[int] = []
    for place in places:
        earlier = (length for at, length in zip(places, longest, strict=False) if at < place)
        longest.append(1 + max(earlier, default=0))
    return max(longest, default=0)
