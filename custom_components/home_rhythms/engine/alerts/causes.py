"""Which observations are one alert. Concerns are taken in order of time, as they became known."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import replace

from ..model.clock import DAY, HOUR
from ..model.findings import stable_id
from ..model.situations import Situation
from ..scene import Scene
from .alert import Alert, Member
from .quietening import Quiet, Quietening
from .replies import Reply

# What follows from a situation, and so is held back while that lasts.
_EXPLAINS = {
    Situation.NO_MOVEMENT: {Situation.WATCH_LATE, Situation.ROUTINE_STOPPED, Situation.LEFT_ON},
    Situation.SOMEONE_IN: {Situation.DOOR_AT_ODD_HOUR},
    Situation.DOOR_AT_ODD_HOUR: {Situation.DOOR_AT_ODD_HOUR, Situation.LONG_OUTING},
    Situation.LONG_OUTING: {Situation.ROUTINE_STOPPED, Situation.DOOR_AT_ODD_HOUR},
    Situation.GUESTS: {Situation.UNUSUAL_READING},
}
# What outlasts its explanation by this long had another cause. Time enough to get up and catch up.
OUTLASTS_SECONDS = 2 * HOUR
# Troubles of one device, or of a group and its members, that begin further apart are two causes.
TOGETHER_SECONDS = DAY
# An observation that is found late may belong to an alert that cleared up to this long before.
FOUND_LATE_SECONDS = 7 * DAY


def alerts(scene: Scene) -> list[Alert]:
    """Every alert up to now: the open ones first, the worst of them first, and then the newest."""
    return sorted(_Causes(scene).raised, key=lambda alert: alert.order)


def quietened(scene: Scene) -> list[Quiet]:
    """The sources that raise no alert now, the latest first."""
    return sorted(_Causes(scene).quietening.all_at(scene.now), key=lambda quiet: -quiet.since)


class _Causes:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.quietening = Quietening(scene)
        self.raised: list[Alert] = []
        self._lately: list[Alert] = []
        """Those that can still be joined, and with them those of quiet sources."""
        self._kept_back: set[Alert] = set()
        self._due = sorted((row.concern.at, row.observation.id, row) for row in _members(scene))
        while self._due and self._due[0][0] <= scene.now:
            at, _, member = heapq.heappop(self._due)
            self._take(member, at)

    def _take(self, member: Member, at: float) -> None:
        self._lately = [a for a in self._lately if (a.over_at or at) > at - FOUND_LATE_SECONDS]
        recent = [a for a in self._lately if (a.over_at or math.inf) > min(member.began_at, at)]
        shown = (a for a in recent if a not in self._kept_back)
        if alert := next((a for a in reversed(recent) if self._is_same(a, member, at)), None):
            alert.members.append(member)
        elif alert := next((a for a in shown if _explains(a, member, at)), None):
            again = (alert.over_at or math.inf) + OUTLASTS_SECONDS
            if again < (member.ended_at or math.inf) and again <= self._scene.now:
                heapq.heappush(self._due, (again, member.observation.id, member))
            else:
                alert.explained.append(member)
        else:
            self._raise(member, at)

    def _raise(self, member: Member, at: float) -> None:
        name, settings = stable_id("alert", member.observation.id), self._scene.settings
        is_visit = member.concern.situation is Situation.SOMEONE_IN
        reply = self._scene.shelf(Reply).get(name)
        alert = Alert(name, at, [member], reply, is_expected=is_visit and settings.visits_expected)
        if self.quietening.at(member.source, at):
            self._kept_back.add(alert)
        else:
            self.raised.append(alert)
        self._lately.append(alert)
        self.quietening.note(alert)

    def _is_same(self, alert: Alert, member: Member, at: float) -> bool:
        """Whether a new concern has the cause of an earlier alert."""
        concern = member.concern
        if concern.situation.is_urgent and not alert.situation.is_urgent:
            # Possible harm is not hidden in an old notice, or in one that nobody is shown.
            is_open = (alert.cleared_at or math.inf) > at
            if not is_open or alert in self._kept_back or at - alert.raised_at > TOGETHER_SECONDS:
                return False
        for earlier in alert.members:
            if concern.cause and concern.cause == earlier.concern.cause:
                return True
            if concern.situation.stands_alone or earlier.concern.situation.stands_alone:
                continue
            if not set(concern.about).isdisjoint(earlier.concern.about):
                return True
            together = abs(member.began_at - earlier.began_at) <= TOGETHER_SECONDS
            if together and not self._things(member).isdisjoint(self._things(earlier)):
                return True
        return False

    def _things(self, member: Member) -> set[str]:
        """The ids of the entities that it is about, of their members and of their devices."""
        entities = map(self._scene.entity, member.concern.about)
        return {name for e in entities for name in (e.entity_id, e.device, *e.members) if name}


def _explains(alert: Alert, member: Member, at: float) -> bool:
    follows = member.concern.situation in _EXPLAINS.get(alert.situation, ())
    return follows and at < (alert.over_at or math.inf)


def _members(scene: Scene) -> Iterator[Member]:
    for row in scene.ledger.observations.values():
        if row.concern:
            ended_at, ending = row.closed_at, row.resolution
            dismissed_at = scene.ledger.dismissed_at(row.id)
            if dismissed_at is not None and dismissed_at < (ended_at or math.inf):
                ended_at, ending = dismissed_at, "dismissed"
            if row.concern.if_it_lasts and (ended_at or math.inf) < row.concern.at:
                continue
            about = tuple(key for key in row.concern.about if key in scene.history.store.entities)
            yield Member(row, replace(row.concern, about=about), ended_at, ending)
