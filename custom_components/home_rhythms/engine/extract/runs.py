"""Finds an appliance's runs in what it draws."""

import math
from typing import Any

from ..model.appliances import RunRules
from ..model.clock import MINUTE
from .taxonomy import REST

# Above what most appliances draw on standby.
RUNNING_WATTS = 10.0
# Above what any draws while it waits, with a display lit or a crankcase kept warm. A judgement.
MOST_IDLE_WATTS = 50.0
# A drum that reverses rests for less than this, and one that tumbles against creases for more.
DIP_SECONDS = 45.0
# A run outlasts a restart, or a plug that is out of reach, for this long. A judgement.
DROPOUT_SECONDS = 10 * MINUTE


def clear_of(idle_watts: float) -> float:
    """The least draw that is surely more than this idle level, which wanders."""
    return max(RUNNING_WATTS, 1.5 * idle_watts + 3)


def is_dip(rest_seconds: Any, drawn_seconds: Any) -> Any:
    """Whether a rest after a draw is part of it, for numbers or arrays.

    A rest of over four times the draw is none, so brief tumbles do not add up to a run.
    """
    return (rest_seconds <= DIP_SECONDS) & (rest_seconds <= 4 * drawn_seconds)


class RunFinder:
    """Says when one appliance starts and finishes.

    An event is dated to when the draw changed, and found exactly `RunRules.known_after` later.
    """

    def __init__(self) -> None:
        self.rules = RunRules()
        self.word = REST
        self.found: list[tuple[float, str, float]] = []
        """Each event's time and word, and when it came to be known."""
        self._lowest = MOST_IDLE_WATTS
        self._is_drawing = False
        self._drew_from = self._fell_at = -math.inf
        self._rose_at: float | None = None
        """When a draw began that has yet to last long enough."""
        self.paused_at: float | None = None
        """When the draw stopped, in a run that may yet go on."""
        self._lost_at: float | None = None

    @property
    def is_settled(self) -> bool:
        """Whether no event is waiting to be known, so that the rules may change."""
        return self._rose_at is None and self.paused_at is None

    @property
    def finish_due(self) -> float | None:
        """When the run will be known to have finished, unless it goes on."""
        return self.paused_at and self.paused_at + self.rules.known_after("finished")

    def resume(self, lost_at: float, paused_at: float | None) -> None:
        """Take over a run that was going on, or had paused, when the sensor was last seen."""
        self.word, self._lost_at, self.paused_at = "started", lost_at, paused_at
        self._is_drawing = paused_at is None

    def take(self, at: float, watts: float) -> None:
        """Take the next draw. Call `pass_time` first."""
        self._lost_at = None
        if (limit := self.rules.running_above) is None:
            self._lowest = min(self._lowest, watts)
            limit = clear_of(self._lowest) if self._lowest < MOST_IDLE_WATTS else RUNNING_WATTS
        is_drawing = watts >= limit and not self.rules.no_appliance
        if self.word == REST:
            self.word = "started" if is_drawing else "finished"
        elif is_drawing and not self._is_drawing:
            self._rise(at)
        elif self._is_drawing and not is_drawing:
            self._fell_at = at
            if self.word == "started" and self.paused_at is None:
                self.paused_at = at
        self._is_drawing = is_drawing

    def lose_sight(self, at: float) -> None:
        """Note that the draw is no longer known."""
        if self._lost_at is None:
            self._lost_at, self._rose_at = at, None
            self._is_drawing = self.word == "started" and self.paused_at is None

    def forget(self) -> None:
        """Have the next draw set the state, and be no event."""
        self.word = REST
        self._rose_at = self.paused_at = self._lost_at = None

    def set_back(self) -> None:
        """The clock was set back: drop the moments that now lie ahead."""
        self._is_drawing = self.word == "started"
        self._rose_at = self.paused_at = None
        self._drew_from = self._fell_at = -math.inf

    def pass_time(self, now: float) -> None:
        """Find what has come to be known by now."""
        if self._lost_at is not None and now > self._lost_at + DROPOUT_SECONDS:
            self._settle(self._lost_at + DROPOUT_SECONDS)
            self.forget()
        elif self._rose_at is not None or self.paused_at is not None:
            self._settle(now)

    def _rise(self, at: float) -> None:
        was_dip = is_dip(at - self._fell_at, self._fell_at - self._drew_from)
        self._drew_from = at
        if was_dip and self.paused_at == self._fell_at:
            self.paused_at = None
        elif was_dip and self._rose_at is not None:
            # If it became long enough during the dip, that shows only now.
            self._rose_at = max(self._rose_at, at - self._least_draw)
        else:
            self._rose_at = at

    @property
    def _least_draw(self) -> float:
        return self.rules.shortest_step if self.word == "started" else self.rules.shortest_run

    def _settle(self, now: float) -> None:
        if self.paused_at is not None and (due := self.finish_due) is not None:
            if self._has_lasted(min(now, due)):
                self._rose_at = self.paused_at = None
            elif now >= due:
                self.found.append((self.paused_at, "finished", due))
                self.word, self.paused_at = "finished", None
        if self._rose_at is None:
            return
        if self.word == "finished" and self._has_lasted(now):
            self.found.append((self._rose_at, "started", self._rose_at + self._least_draw))
            self.word, self._rose_at = "started", None
        elif not self._is_drawing and now - self._fell_at > DIP_SECONDS:
            self._rose_at = None

    def _has_lasted(self, now: float) -> bool:
        rose_at = self._rose_at
        return self._is_drawing and rose_at is not None and now >= rose_at + self._least_draw
