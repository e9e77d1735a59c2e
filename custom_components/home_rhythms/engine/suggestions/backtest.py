"""How often a draft would have fired over the stored history, and been right."""

import numpy as np

from ..extract.taxonomy import source_of
from ..model.arrays import Floats
from ..model.clock import DAY
from ..model.entities import EventType
from ..model.findings import Json
from ..scene import Scene
from ..stats.flurries import begins_flurry, firsts


def stored_since(scene: Scene, *events: EventType) -> float:
    """The moment from which there is a history of all these event types."""
    firsts = (scene.history.first_seen(event.key) or scene.now for event in events)
    return max(scene.history.kept_since, *firsts)


def backtest(
    scene: Scene, effect: EventType, start: float, firings: Floats, early: float, late: float
) -> Json:
    """Count the firings that the effect followed, from `early` seconds before to `late` after.

    Firings whose outcome was not seen are left out. Those that would have found the work already
    done are counted apart, and those of one flurry count once.
    """
    history = scene.history
    happened = history.times(effect, start)
    observed = history.observed(effect.key, start)
    firings = firings[observed.contains(firings) & (firings + late <= scene.now)]
    already = np.zeros(len(firings), bool)
    if source_of(scene.entity(effect.key)).lasts:
        already = history.time_in(effect.key, effect.word, start).contains(firings)
    following = np.append(happened, np.inf)[happened.searchsorted(firings - early)]
    seen_out = observed.contains(firings + late)
    # A firing after the effect has come is a new occasion, however soon it follows.
    counted = begins_flurry(firings, late, late) | firsts(following)
    came = counted & (following <= firings + late)
    came[came] = firsts(following[came])  # One effect makes only one firing right.
    right = int(came.sum())
    idle = int((counted & ~came & already).sum())
    fired = right + int((counted & ~came & ~already & seen_out).sum())
    return {
        "start": scene.clock.iso(start),
        "end": scene.clock.iso(scene.now),
        "days": round((scene.now - start) / DAY),
        "fired": fired,
        "right": right,
        "precision": round(right / fired, 3) if fired else None,
        "already_so": idle,
        "missed": len(happened) - right,
        "tolerance_seconds": late,
    }
