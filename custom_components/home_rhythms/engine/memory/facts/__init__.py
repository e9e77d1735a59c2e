"""Entry points for the pipeline."""

from ...scene import Scene


def cycle(scene: Scene) -> None:
    """Learn from the past."""


def check(scene: Scene, since: float) -> None:
    """Judge the time since a moment."""
