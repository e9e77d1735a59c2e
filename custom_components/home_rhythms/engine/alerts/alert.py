"""One alert, and its state as of now."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.findings import Observation, stable_id
from ..model.situations import MOST_NAMED, Concern, Priority, Situation
from .replies import Reply

_RANKS = {situation: rank for rank, situation in enumerate(Situation)}


class Source(NamedTuple):
    """What can be quietened: a situation, of one entity or else of the home."""

    situation: Situation
    entities: tuple[int, ...]

    @property
    def id(self) -> str:
        return stable_id("source", self.situation, *self.entities)


@dataclass(frozen=True, slots=True)
class Member:
    """An observation with a concern."""

    observation: Observation
    concern: Concern
    ended_at: float | None
    """When it was closed or dismissed."""
    ending: str | None

    @property
    def began_at(self) -> float:
        return self.observation.started_at or self.observation.detected_at

    @property
    def source(self) -> Source:
        situation, about = self.concern.situation, self.concern.about
        return Source(situation, () if situation.is_of_the_home else about[:1])


@dataclass(slots=True, eq=False)
class Alert:
    """One cause for which the household is interrupted."""

    id: str
    raised_at: float
    members: list[Member]
    last_reply: Reply | None
    is_expected: bool = False
    """The user has said that such things happen, so it is not urgent."""
    explained: list[Member] = field(default_factory=list)
    """What followed from it, and so is no alert of its own."""

    @property
    def main(self) -> Member:
        """The worst of its observations: of those that go on, if any does."""
        return min(self.members, key=lambda row: (row.ended_at is not None, _rank(row)))

    @property
    def situation(self) -> Situation:
        """The worst that it has been."""
        return min(self.members, key=_rank).concern.situation

    @property
    def priority(self) -> Priority:
        return Priority.NOTABLE if self.is_expected else self.situation.priority

    @property
    def observations(self) -> list[Observation]:
        """The main one first."""
        main = self.main
        others = (row for row in (*self.members, *self.explained) if row is not main)
        return [row.observation for row in (main, *others)]

    @property
    def entities(self) -> tuple[int, ...]:
        """The few that it is about, the main one first."""
        keys = (key for row in sorted(self.members, key=_rank) for key in row.concern.about)
        return tuple(dict.fromkeys(keys))[:MOST_NAMED]

    @property
    def reply(self) -> Reply | None:
        """The user's answer, unless the alert has turned urgent since."""
        urgent = (row.concern.at for row in self.members if row.concern.situation.is_urgent)
        reply = self.last_reply
        return reply if reply and reply.at >= min(urgent, default=reply.at) else None

    @property
    def over_at(self) -> float | None:
        """When the last of its observations ended, or None while one goes on."""
        ends = [row.ended_at for row in self.members if row.ended_at is not None]
        return max(self.raised_at, *ends) if len(ends) == len(self.members) else None

    @property
    def cleared_at(self) -> float | None:
        """When it was over or was answered away, or None while it is open."""
        return self._clearing[0]

    @property
    def ending(self) -> str | None:
        """How it cleared: an answer, `dismissed`, or how its last observation closed."""
        return self._clearing[1]

    @property
    def order(self) -> tuple[bool, bool, int, float]:
        """Sorts the open ones first, the worst of them first, and then the newest."""
        if self.cleared_at is not None:
            return True, False, 0, -self.raised_at
        return False, self.priority is Priority.NOTABLE, _RANKS[self.situation], -self.raised_at

    @property
    def _clearing(self) -> tuple[float | None, str | None]:
        over_at, reply = self.over_at, self.reply
        if reply and reply.answer.clears and (over_at is None or reply.at <= over_at):
            return reply.at, reply.answer.value
        if over_at is None:
            return None, None
        return over_at, max(self.members, key=lambda row: row.ended_at or 0).ending


def _rank(member: Member) -> int:
    return _RANKS[member.concern.situation]
