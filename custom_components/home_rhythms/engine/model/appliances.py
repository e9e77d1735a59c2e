"""What makes a run of an appliance: as learned, and as the user has set it."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar

import numpy as np

from .arrays import Floats
from .clock import MINUTE
from .spans import Spans

# The limits of what may be set, which also keep the lengths of a day's runs and waits bounded.
LEAST_PAUSE_SECONDS = 1 * MINUTE
MOST_PAUSE_SECONDS = 55 * MINUTE
LEAST_RUN_SECONDS = 2
MOST_RUN_SECONDS = 30 * MINUTE
# No event takes longer to be known: the longest pause, and the longest tumble that may follow it.
MOST_WAIT_SECONDS = MOST_PAUSE_SECONDS + 10 * MINUTE


class NoAppliance(StrEnum):
    """Why a power sensor has no runs."""

    DESCRIBED = "described"
    """It is a source of the energy dashboard, or `home.json` says so."""
    CHOSEN = "chosen"
    NEGATIVE = "negative"
    NEVER_RESTS = "never_rests"
    MANY_LOADS = "many_loads"
    FOLLOWS_SUN = "follows_sun"


@dataclass(frozen=True, slots=True)
class RunRules:
    """How one power sensor's draw is divided into runs. The defaults suit most appliances."""

    running_above: float | None = None
    """In watts. None until a day has been seen: then it follows the lowest reading so far."""
    shortest_run: float = 1 * MINUTE
    """The seconds for which a draw must last to start a run."""
    longest_pause: float = 9 * MINUTE
    """The seconds for which the draw may stop within a run."""
    shortest_step: float = 1 * MINUTE
    """The seconds for which a draw must last to carry a run on after a pause."""
    no_appliance: NoAppliance | None = None

    def known_after(self, word: str) -> float:
        """The seconds from a `started` or a `finished` until it is known."""
        return self.shortest_run if word == "started" else self.longest_pause + self.shortest_step


@dataclass(frozen=True, slots=True)
class ApplianceChoice:
    """What the user has set for a power sensor. None leaves a thing to be learned."""

    SHELF: ClassVar[str] = "appliance_choice"
    FROM_USER: ClassVar[bool] = True

    entities: tuple[int, ...] = ()
    is_appliance: bool | None = None
    running_above: float | None = None
    shortest_run: float | None = None
    longest_pause: float | None = None

    def over(self, learned: RunRules, described: bool | None) -> RunRules:
        """The rules in force: this choice, or else the entity's description, or else as learned."""
        no_appliance = learned.no_appliance
        if self.is_appliance is not None:
            no_appliance = None if self.is_appliance else NoAppliance.CHOSEN
        elif described is not None:
            no_appliance = None if described else NoAppliance.DESCRIBED
        return replace(
            learned,
            running_above=self.running_above or learned.running_above,
            shortest_run=self.shortest_run or learned.shortest_run,
            longest_pause=self.longest_pause or learned.longest_pause,
            shortest_step=min(self.shortest_run or np.inf, learned.shortest_step),
            no_appliance=no_appliance,
        )


@dataclass(frozen=True, slots=True, eq=False)
class Appliance:
    """What has been learned of a power sensor, and its recent draw, from which that was."""

    SHELF: ClassVar[str] = "appliance"
    FROM_USER: ClassVar[bool] = True
    """It is learned from single readings, which are not kept, so no cycle could learn it again."""

    entities: tuple[int]
    began_at: float
    learned_at: float
    learned: RunRules = RunRules()
    changed_at: tuple[float, ...] = ()
    rules: tuple[RunRules, ...] = ()
    """Those in force from each of `changed_at`. Every earlier event was known by then."""
    seconds: Floats = field(default_factory=lambda: np.empty(0))
    watts: Floats = field(default_factory=lambda: np.empty(0))
    """The draw up to `learned_at`, as steps that each lasted `seconds`. NaN was not seen."""

    def rules_at(self, moment: float) -> RunRules:
        """The rules that were in force at a moment."""
        index = bisect_right(self.changed_at, moment)
        return self.rules[index - 1] if index else RunRules()

    @property
    def time_without_runs(self) -> Spans:
        """The time in which it was taken to be no appliance."""
        periods = zip(self.changed_at, (*self.changed_at[1:], np.inf), self.rules, strict=False)
        return Spans.of((start, end) for start, end, rules in periods if rules.no_appliance)

    def known_at(self, word: str, times: Floats) -> Floats:
        """When each of these events came to be known."""
        waits = np.array([rules.known_after(word) for rules in (RunRules(), *self.rules)])
        return np.asarray(times + waits[np.searchsorted(self.changed_at, times, "right")])

    def known_until(self, word: str, now: float) -> float:
        """The latest time that such an event can have, and be known by now."""
        until = now - self.rules_at(now).known_after(word)
        index = bisect_right(self.changed_at, now)
        # Just short of the change, since an event at that very moment falls under the new rules.
        return max(until, self.changed_at[index - 1] - 0.001) if index else until


@dataclass(frozen=True, slots=True)
class UnsentFinish:
    """The end of a run that was heard live, until automations have been told of it."""

    SHELF: ClassVar[str] = "unsent_finish"
    FROM_USER: ClassVar[bool] = True

    entities: tuple[int]
    at: float


@dataclass(frozen=True, slots=True)
class Pause:
    """When the draw stopped in a run that is not yet known to have finished. A restart needs it."""

    SHELF: ClassVar[str] = "pause"
    FROM_USER: ClassVar[bool] = True

    entities: tuple[int]
    at: float
