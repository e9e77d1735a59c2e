"""The baseline: one day's data, a 30-minute lag, average rates as chance, re-tested next day."""

from itertools import permutations

from scipy.special import pdtrc

from home_rhythms_engine.model.clock import DAY, MINUTE
from home_rhythms_engine.model.entities import EventType
from home_rhythms_engine.scene import Scene
from home_rhythms_engine.stats.pairs import count_pairs

LAG_SECONDS = 30 * MINUTE
Pair = tuple[str, str]


def confirmed_by_textbook(scene: Scene, start: float) -> dict[Pair, float]:
    """When each ordered pair of entities is first confirmed."""
    confirmed: dict[Pair, float] = {}
    candidates: dict[tuple[EventType, EventType], float] = {}
    for day in range(int((scene.now - start) // DAY)):
        end = start + (day + 1) * DAY
        p_values = _p_values(scene, end - DAY, end)
        for (a, b), threshold in candidates.items():
            if p_values.get((a, b), 1.0) <= threshold:
                pair = scene.entity(a.key).entity_id, scene.entity(b.key).entity_id
                confirmed.setdefault(pair, end)
        threshold = scene.settings.alpha / max(len(p_values), 1)
        candidates = {types: threshold for types, p in p_values.items() if p <= threshold}
    return confirmed


def _p_values(scene: Scene, start: float, end: float) -> dict[tuple[EventType, EventType], float]:
    """A Poisson tail for each pair that occurred often enough."""
    floor = scene.settings.min_occurrences
    times = {name: scene.history.times(name, start, end) for name in scene.history.event_types}
    p_values = {}
    for a, b in permutations([name for name in times if len(times[name]) >= floor], 2):
        if a.key != b.key and (count := count_pairs(times[a], times[b], LAG_SECONDS)) >= floor:
            expected = len(times[a]) * len(times[b]) * LAG_SECONDS / (end - start)
            p_values[a, b] = float(pdtrc(count - 1, expected))
    return p_values
