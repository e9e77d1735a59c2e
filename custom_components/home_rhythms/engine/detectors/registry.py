"""Every detector, in the order in which they run. A new one is a row here."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ..scene import Scene
from ..scoring.together import JudgedTogether
from . import (
    comings,
    days,
    faults,
    layout,
    left_on,
    occupancy,
    patterns,
    radio,
    rhythms,
    sequences,
    signatures,
    sites,
    trends,
    watches,
)


@dataclass(frozen=True, slots=True)
class Detector:
    """One detector: `cycle` learns, and `check` judges the time since a moment.

    Checks must find the same whether they run every few minutes or once a day.
    """

    name: str
    cycle: Callable[[Scene], None]
    check: Callable[[Scene, float], None] | None = None
    keeps_deadlines: bool = False
    """Its check needs nothing that is learned, and judges the present before any catching up."""
    runs_alone: bool = False
    """It needs no other detector and no set-up, so the command's `--only` offers it."""
    runs_under: str | None = None
    """The name of another detector, whose `--only` also runs this one."""
    runs_always: bool = False
    """What it finds changes what the others see, so it runs whenever any of them does."""
    next_turn: Callable[[Scene, float], float | None] | None = None
    """The first moment after a given one at which its check will change what the others see."""

    def is_chosen(self, only: Collection[str] | None) -> bool:
        """Whether it runs when only these are asked for. None asks for all."""
        if only is None or self.name in only:
            return True
        return bool(only) if self.runs_always else self.runs_under in only


# The baselines of things rather than people. Layout is first, since what stays put gets no
# signature. They run under the one public name `signatures`.
THINGS = JudgedTogether((layout, signatures, radio))

DETECTORS = (
    Detector("faults", faults.cycle, faults.check, runs_always=True, next_turn=faults.next_turn),
    Detector("sites", sites.cycle, runs_always=True),
    Detector("patterns", patterns.cycle, runs_alone=True),
    Detector("sequences", sequences.cycle, runs_under="patterns"),
    Detector("rhythms", rhythms.cycle, rhythms.check, runs_alone=True),
    Detector("watches", watches.cycle, watches.check, keeps_deadlines=True),
    Detector("days", days.cycle, days.check, runs_alone=True),
    Detector("comings", comings.cycle, comings.check, runs_under="occupancy"),
    Detector("trends", trends.cycle, runs_under="days"),
    Detector("occupancy", occupancy.cycle, occupancy.check, runs_alone=True),
    Detector("signatures", THINGS.cycle, THINGS.check, runs_alone=True),
    Detector("left_on", left_on.cycle, left_on.check, runs_under="signatures"),
)
