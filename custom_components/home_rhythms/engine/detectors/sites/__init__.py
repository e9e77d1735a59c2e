"""Learns where sensors are from how they behave, and which of a phone's absences were false.

doors         Which doors lead outside
regardless    Which sensors fire whether or not anyone is about
thermometers  Which thermometers are outdoors

Each gives a verdict only where the evidence is clear either way, so a site does not flap.
"""

from dataclasses import dataclass
from typing import ClassVar

from ...history.false_absences import PhoneRecord, review_phone
from ...history.sites import LearnedSite
from ...model.clock import DAY, HOUR, WEEK
from ...model.entities import Siting
from ...scene import Scene
from . import doors, regardless, thermometers

__all__ = ["cycle"]


@dataclass(frozen=True, slots=True)
class SiteReview:
    """When every sensor was last looked at. Sensors seldom move, so that is done weekly."""

    SHELF: ClassVar[str] = "site_review"

    at: float


def cycle(scene: Scene) -> None:
    """Bring the learned sites and the phones' records up to date."""
    history, reviews = scene.history, scene.shelf(SiteReview)
    last = reviews.setdefault("last", SiteReview(scene.now - DAY))
    # An hour short of a week, for the week in which the clocks go forward.
    is_due = not 0 <= scene.now - last.at < WEEK - HOUR
    if is_due:
        _keep(scene, regardless.verdicts(scene) | thermometers.verdicts(scene))
        reviews["last"] = SiteReview(scene.now)
    # The first outer door is looked for daily, because outings cannot be told without one.
    if is_due or all(str(key) not in scene.shelf(LearnedSite) for key in history.outer_doors):
        _keep(scene, doors.verdicts(scene))
    for key, entity in history.entities.items():
        if entity.domain == "person":
            scene.allow_stop()
            scene.shelf(PhoneRecord)[str(key)] = review_phone(history, key)
    history.read_sites_again()


def _keep(scene: Scene, verdicts: dict[int, Siting | None]) -> None:
    """Store what has changed. A verdict of None says that the entity is indoors after all."""
    shelf = scene.shelf(LearnedSite)
    for key, siting in verdicts.items():
        if siting is None:
            shelf.pop(str(key), None)
        elif str(key) not in shelf:
            shelf[str(key)] = LearnedSite((key,), siting)
    scene.history.read_sites_again()
