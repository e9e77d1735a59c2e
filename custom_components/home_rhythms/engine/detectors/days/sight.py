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
        self._faults = history.faults
        rates = dict(zip(plan.entities, plan.rates, strict=True))
        self._weights = {key: rates.get(key, 0) for key in keys}
        if not any(self._weights.values()):
            self._weights = dict.fromkeys(keys, 1)
        whole, self._blind = Spans.of([period]), {}
        first_seen = {key: history.first_seen(key) or 0 for key in keys}
        # A sensor that was added later was not missed before. The first ones were.
        began = min(first_seen.values(), default=0)
        for key in keys:
            if self._weights[key]:
                seen = history.observed(key, *period)
                if seen.seconds < period[1] - period[0]:
                    self._blind[key] = whole.clip(first_seen[key], np.inf) - seen
        self._before = whole.clip(-np.inf, began) | Spans.of([(-np.inf, period[0])])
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
        faulty = (self._faults[key] & blind for key in keys or self._weights if key in self._faults)
        return Unknown.SENSOR_FAULT if any(faulty) else Unknown.UNSEEN

    def blind_time(self, keys: Collection[int] | None, share: float) -> Spans:
        """The time in which over a share of these sensors, or of all, could not see."""
        if (asked := (None if keys is None else tuple(keys), share)) not in self._found:
            self._found[asked] = self._over_share(*asked)
        return self._found[asked]

    def faulty(self, period: tuple[float, float]) -> tuple[int, ...]:
        """The few most used sensors that were at fault in a period."""
        keys = [key for key in self._blind if self._faults.get(key, NEVER).clip(*period)]
        return tuple(sorted(keys, key=lambda key: -self._weights[key])[:MOST_NAMED])

    def _over_share(self, keys: Collection[int] | None, share: float) -> Spans:
        weights = self._weights if keys is None else {k: self._weights.get(k, 0) for k in keys}
        blind = [(spans, weights[key]) for key, spans in self._blind.items() if key in weights]
        limit = share * sum(weights.values())
        if sum(weight for _, weight in blind) <= limit:
            return self._before
        edges = np.concatenate([np.append(spans.starts, spans.ends) for spans, _ in blind])
        steps = np.concatenate([np.repeat([w, -w], len(spans)) for spans, w in blind])
        order = np.argsort(edges, kind="stable")
        edges, over = edges[order], np.cumsum(steps[order])[:-1] > limit
        return Spans.merged(edges[:-1][over], edges[1:][over]) | self._before
