"""Comings and goings that the household should hear of.

odd_hours   An outer door that opens at an hour of the night when none is used
arrivals    The marks that someone leaves by coming into an empty home, and which are usual
someone_in  Someone in the home while everyone is away
guests      Days on which the whole home is far busier than usual
findings    The observation that all three open
"""

from ...scene import Scene
from . import arrivals, guests, odd_hours, someone_in
from .guests import guest_stays
from .someone_in import visits

__all__ = ["check", "cycle", "guest_stays", "visits"]


def cycle(scene: Scene) -> None:
    """Learn what is usual in the empty home, and judge the last days for guests."""
    arrivals.learn(scene)
    guests.judge(scene)


def check(scene: Scene, since: float) -> None:
    """Judge the time since a moment."""
    odd_hours.check(scene, since)
    someone_in.check(scene, since)
