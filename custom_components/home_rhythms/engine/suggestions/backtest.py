"""Judges an automation's runs by what people did. A *deed* is their doing its effect by hand."""

from dataclasses import dataclass

import numpy as np

from ..extract.taxonomy import source_of
from ..model.arrays import Bools, Floats
from ..model.clock import DAY, MINUTE
from ..model.entities import EventType
from ..model.findings import Json
from ..model.spans import Spans
from ..scene import Scene
from ..stats.flurries import begins_flurry, firsts
from .automation import Automation, Backtest, OnEvent, Trigger
from .past import INSTANT_SECONDS, Past
from .runs import runs_of

# People switch off as they leave, and a presence sensor waits up to about this long to say so.
_CLEARS_WITHIN_SECONDS = 2 * MINUTE
# A judgement. Otherwise a lamp that drops off the network for a moment goes unjudged for an hour.
_SEEN_SHARE = 0.9


@dataclass(frozen=True, slots=True)
class Verdicts:
    """The runs whose outcome was seen. One that is neither right nor wrong had nothing to do."""

    at: Floats
    right: Bools
    wrong: Bools
    missed: Floats
    """The deeds that no run spared."""
    tolerance_seconds: float

    def between(self, start: float, end: float) -> "Verdicts":
        """Those of a period."""
        part = slice(*self.at.searchsorted([start, end]))
        missed = self.missed[slice(*self.missed.searchsorted([start, end]))]
        runs = self.at[part], self.right[part], self.wrong[part]
        return Verdicts(*runs, missed, self.tolerance_seconds)

    def backtest(self, start: float, end: float) -> Backtest:
        """Those of a period, counted."""
        part = self.between(start, end)
        (rights,) = part.right.nonzero()
        runs, right, wrong = len(part.at), len(rights), int(part.wrong.sum())
        return Backtest(
            start,
            end,
            self.tolerance_seconds,
            runs=runs,
            right=right,
            wrong=wrong,
            already_so=runs - right - wrong,
            missed=len(part.missed),
            wrong_in_a_row=int(part.wrong[rights[-1] if right else 0 :].sum()),
        )


def lead_seconds(effect: EventType, trigger: Trigger) -> float:
    """How long before a trigger's event a deed may come, and still be what the event tells of."""
    is_leaving = isinstance(trigger, OnEvent) and trigger.event.word == "vacated"
    return _CLEARS_WITHIN_SECONDS if is_leaving and effect.word == "off" else 0


def judge(past: Past, automation: Automation, tolerance_seconds: float) -> Verdicts:
    """Whether each run would have spared someone a deed, or changed what nobody changed.

    The deed must follow the event that set the run off, but for `lead_seconds`, and come within the
    tolerance after the run. For the clock and the sun it may come as long before. One deed makes
    one run right.
    """
    effect, runs = automation.effect, runs_of(past, automation)
    deeds, observed = past.times(effect), past.observed(effect.key)
    opens = np.where(np.isnan(runs.caused_at), runs.at - tolerance_seconds, runs.caused_at)
    if lead := lead_seconds(effect, automation.triggers[0]):
        opens -= lead
    was_seen = _lie_within(observed, opens, runs.at + tolerance_seconds)
    at, opens = runs.at[was_seen], opens[was_seen]

    to_do = spares = np.ones(len(at), bool)
    places = deeds.searchsorted(opens, "right")
    if source_of(past.scene.entity(effect.key)).lasts:
        done = past.state(effect)
        to_do = ~done.contains(at + INSTANT_SECONDS)
        # A door that is unlocked and locked again near the usual time needed nobody's help, unless
        # the run falls in between.
        was_done = done.contains(opens + INSTANT_SECONDS) & (lead == 0)
        places = np.where(was_done, deeds.searchsorted(at, "right"), places)
        spares = to_do | ~was_done
    near = spares & (np.append(deeds, np.inf)[places] <= at + tolerance_seconds)
    right = near.copy()
    right[near] = firsts(places[near])
    # After one wrong run, those that follow soon would have found it done.
    wrong = to_do & ~near
    wrong[wrong] = begins_flurry(at[wrong], tolerance_seconds, tolerance_seconds)

    is_missed = np.ones(len(deeds), bool)
    is_missed[places[right]] = False
    for trigger in automation.triggers:
        if isinstance(trigger, OnEvent):
            is_missed &= past.observed(trigger.event.key).contains(deeds)
    return Verdicts(at, right, wrong, deeds[is_missed], tolerance_seconds)


def backtest_json(scene: Scene, *tests: Backtest) -> Json:
    """One backtest, or the sum of several, as responses give it."""
    start, end = min(test.start for test in tests), max(test.end for test in tests)
    names = ("runs", "fired", "right", "wrong", "already_so", "missed")
    counts = {name: sum(getattr(test, name) for test in tests) for name in names}
    return {
        "start": scene.clock.iso(start),
        "end": scene.clock.iso(end),
        "days": round((end - start) / DAY),
        **counts,
        "precision": round(counts["right"] / counts["fired"], 3) if counts["fired"] else None,
        "tolerance_seconds": max(test.tolerance_seconds for test in tests),
    }


def _lie_within(spans: Spans, starts: Floats, ends: Floats) -> Bools:
    """Whether nearly all of each period lies in the spans."""
    seen = spans.seconds_between(starts, ends)
    return np.asarray(seen >= _SEEN_SHARE * (ends - starts))
