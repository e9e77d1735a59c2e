"""When too many of the sensors could not see for a measure to be told."""

from collections.abc import Collection

import numpy as np

from ...history import History
from ...model.days import Unknown
from ...model.spans import NEVER, Spans
from .plan import Plan

# The time counts as unseen when the sensors that give more than this share of activity are blind.
UNSEEN_SHARE = 0.5
# The most that one sentence can name.
MOST_NAMED = 3


class Sight:
    """The sensors' blind time in a period. Each weighs as much as it is usually used.

    So the flat battery of a window that is seldom opened hides nothing.
    """

    def __init__(
        self, history: History, plan: Plan, keys: Collection[int], period: tuple[float, float]
    ) -> None:
        self._history, self._faults, self._period = history, history.faults, period
        self._keys, self._rates = keys, dict(zip(plan.entities, plan.rates, strict=True))
        self._first_seen = {key: history.first_seen(key) or 0 for key in keys}
        began = min(self._first_seen.values(), default=0)
        self._before = Spans.of([(-np.inf, max(period[0], min(began, period[1])))])
        self._blind: dict[int, Spans] = {}
        self._found: dict[tuple[tuple[int, ...] | None, float], Spans] = {}
        self.unseen = self.blind_time(None, UNSEEN_SHARE)

    def why_blind(
        self,
        keys: Collection[int] | None,
        share: float,
        period: tuple[float, float],
        allowed_seconds: float,
    ) -> Unknown | None:
        """Why, if so, over a share of these sensors, or of all, was blind for too long."""
        blind = self.blind_time(keys, share).clip(*period)
        if blind.seconds <= allowed_seconds:
            return None
        faulty = (self._faults[key] & blind for key in keys or self._keys if key in self._faults)
        return Unknown.SENSOR_FAULT if any(faulty) else Unknown.UNSEEN

    def blind_time(self, keys: Collection[int] | None, share: float) -> Spans:
        """The time in which over a share of these sensors, or of all, could not see."""
        if (asked := (None if keys is None else tuple(keys), share)) not in self._found:
            self._found[asked] = self._over_share(*asked)
        return self._found[asked]

    def faulty(self, period: tuple[float, float]) -> tuple[int, ...]:
        """The few most used sensors that were at fault in a period."""
        keys = [key for key in self._blind if self._faults.get(key, NEVER).clip(*period)]
        return tuple(sorted(keys, key=lambda key: -self._rates.get(key, 0))[:MOST_NAMED])

    def has_grown_since(self, moment: float) -> bool:
        """Whether a sensor was added after a moment."""
        return max(self._first_seen.values(), default=0) > moment

    def _blind_of(self, key: int) -> Spans:
        if key not in self._blind:
            seen, (start, end) = self._history.observed(key, *self._period), self._period
            is_whole = seen.seconds >= end - start
            self._blind[key] = NEVER if is_whole else Spans.of([self._period]) - seen
        return self._blind[key]

    def _over_share(self, keys: Collection[int] | None, share: float) -> Spans:
        asked = self._keys if keys is None else keys
        weights = {key: rate for key in asked if (rate := self._rates.get(key))}
        weights = weights or dict.fromkeys(asked, 1.0)
        blind = [
            # The home as a whole did not miss a sensor that was added later. A door or a room did.
            (spans.clip(self._first_seen[key], np.inf) if keys is None else spans, weight)
            for key, weight in weights.items()
            if (spans := self._blind_of(key))
        ]
        limit = share * sum(weights.values())
        if sum(weight for _, weight in blind) <= limit:
            return self._before
        edges = np.concatenate([np.append(spans.starts, spans.ends) for spans, _ in blind])
        steps = np.concatenate([np.repeat([w, -w], len(spans)) for spans, w in blind])
        order = np.argsort(edges, kind="stable")
        edges, over = edges[order], np.cumsum(steps[order])[:-1] > limit
        return Spans.merged(edges[:-1][over], edges[1:][over]) | self._before
