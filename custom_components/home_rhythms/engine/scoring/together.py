"""Runs several kinds of baseline as one detector, so that they can share an episode."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from ..model.readings import SLOT_SECONDS
from ..scene import Scene
from .episodes import resume, retire
from .judging import judge
from .normal import Past, pasts, settle
from .slot_ranges import SlotRange
from .topics import close_to_newcomers
from .traces import Trace

_LATEST = "latest scores"


class Baselines(Protocol):
    """A detector's package that learns baselines and scores readings against them."""

    SOURCE_PREFIX: str
    """What the names of all its baselines begin with."""

    def learn(self, slot_range: SlotRange, pasts: Mapping[str, Past], /) -> set[str]:
        """Learn from these days, and return the sources of the baselines that now exist."""

    def traces(self, slot_range: SlotRange, /) -> Iterable[Trace]:
        """Each baseline's scores at the range's measured slots."""


@dataclass(frozen=True, slots=True)
class JudgedTogether:
    """Several kinds of baseline, with one cycle and one check."""

    members: tuple[Baselines, ...]
    """In the order in which they learn."""

    def cycle(self, scene: Scene) -> None:
        """Let each learn, and end the episodes of baselines that are no more."""
        scene.scratch.pop(_LATEST, None)
        settle(scene)
        slot_range, past = SlotRange.to_learn(scene), pasts(scene)
        sources = {source for member in self.members for source in member.learn(slot_range, past)}
        for member in self.members:
            retire(scene, member.SOURCE_PREFIX, sources)
        resume(scene, sources)
        close_to_newcomers(scene, sources)

    def check(self, scene: Scene, since: float) -> None:
        """Judge the slots that have ended since a moment."""
        if since // SLOT_SECONDS < scene.now // SLOT_SECONDS:
            judge(scene, self._traces(scene, since))

    def latest_scores(self, scene: Scene) -> dict[str | None, float]:
        """The highest score in the last whole slot, by area and, under None, in the whole home."""
        if scene.scratch.get(_LATEST, (None,))[0] != scene.now // SLOT_SECONDS:
            self._traces(scene, scene.now - SLOT_SECONDS)
        return dict(scene.scratch[_LATEST][1])

    def _traces(self, scene: Scene, since: float) -> list[Trace]:
        slot_range = SlotRange.to_judge(scene, since)
        traces = [trace for member in self.members for trace in member.traces(slot_range)]
        latest: dict[str | None, float] = {}
        for trace in traces:
            if not math.isnan(score := float(trace.scores[-1])):
                for area in (None, *trace.areas):
                    latest[area] = max(latest.get(area, 0.0), score)
        scene.scratch[_LATEST] = scene.now // SLOT_SECONDS, latest
        return traces
