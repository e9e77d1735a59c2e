"""Sources that go quiet: those that keep crying wolf, and those that were called not useful."""

import math
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from ..model.clock import DAY
from ..model.situations import Priority
from ..scene import Scene
from .alert import Alert, Source
from .replies import Answer, HeardAgain

# What happens this often in a month, passes, and gets no "OK" is the way of the house. The counts
# are judgements; possible harm gets more benefit of the doubt.
WOLF_WITHIN_SECONDS = 30 * DAY
WOLF_ALERTS = {Priority.NOTABLE: 3, Priority.URGENT: 5}
# One tap must not hide a failing freezer for good. A second "Not useful" does.
NOT_USEFUL_SECONDS = 90 * DAY


class Reason(StrEnum):
    """Why a source is quiet."""

    CRIED_WOLF = "cried_wolf"
    NOT_USEFUL = "not_useful"


@dataclass(frozen=True, slots=True)
class Quiet:
    """A source that raises no alert for now."""

    source: Source
    reason: Reason
    since: float
    until: float
    """When it is heard again by itself, unless it goes on crying wolf. Infinity is never."""


class Quietening:
    """Follows each source's alerts in order of time, those that were kept back too."""

    def __init__(self, scene: Scene) -> None:
        self._heard_again = scene.shelf(HeardAgain)
        self._alerts: defaultdict[Source, list[Alert]] = defaultdict(list)

    def note(self, alert: Alert) -> None:
        """Count an alert against its source."""
        self._alerts[alert.members[0].source].append(alert)

    def all_at(self, moment: float) -> list[Quiet]:
        """Every source that is quiet at a moment."""
        return [quiet for source in list(self._alerts) if (quiet := self.at(source, moment))]

    def at(self, source: Source, moment: float) -> Quiet | None:
        """Whether a source is quiet at a moment, by what was known then."""
        if not source.situation.can_be_quietened:
            return None
        heard = self._heard_again.get(source.id)
        restart = max((at for at in heard.moments if at <= moment), default=0) if heard else 0
        unwanted, wolves = [], []
        for alert in self._alerts[source]:
            reply = alert.reply if alert.reply and alert.reply.at <= moment else None
            answer = reply and reply.answer
            if reply and answer is Answer.NOT_USEFUL and reply.at > restart:
                unwanted.append(reply.at)
            is_recent = alert.raised_at > max(restart, moment - WOLF_WITHIN_SECONDS)
            has_passed = (alert.over_at or math.inf) <= moment
            if is_recent and has_passed and answer not in (Answer.OK, Answer.YES):
                wolves.append(alert.raised_at)
        if unwanted:
            until = unwanted[0] + NOT_USEFUL_SECONDS if len(unwanted) == 1 else math.inf
            if moment < until:
                return Quiet(source, Reason.NOT_USEFUL, max(unwanted), until)
        if len(wolves) >= (most := WOLF_ALERTS[source.situation.priority]):
            until = wolves[-most] + WOLF_WITHIN_SECONDS
            return Quiet(source, Reason.CRIED_WOLF, wolves[most - 1], until)
        return None
