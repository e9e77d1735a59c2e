"""What is known of the home, with when it was true and when it was learned."""

from dataclasses import dataclass
from typing import ClassVar

from ...detectors.patterns.rules import left_out
from ...model.clock import HOUR, WEEK
from ...scene import Scene
from .appliances import learn_draws
from .conflicts import flag_conflicts
from .graph import Graph
from .links import learn_links
from .model import PREDICATES
from .places import learn_areas, learn_hours
from .routines import LOOK_BACK_SECONDS, learn_routines

__all__ = ["PREDICATES", "cycle"]

# A change must last for weeks to count, so looking daily would only wear the card. The hours less
# allow for a clock change.
REVIEW_SECONDS = WEEK - 2 * HOUR


@dataclass(frozen=True, slots=True)
class Review:
    """When the measured facts were last compared with the days since."""

    SHELF: ClassVar[str] = "fact_review"

    at: float


def cycle(scene: Scene) -> None:
    """Turn what the detectors have learned into facts, and flag what contradicts the known."""
    graph, reviews = Graph(scene), scene.shelf(Review)
    last = reviews.get("last")
    due = last is None or not 0 <= scene.now - last.at < REVIEW_SECONDS
    learn_areas(scene, graph, reinforce=due)
    learn_links(scene, graph)
    if due:
        ignored = left_out(scene, scene.now - max(LOOK_BACK_SECONDS.values()))
        for learn in (learn_routines, learn_hours, learn_draws):
            learn(scene, graph, ignored)
        reviews["last"] = Review(scene.now)
    flag_conflicts(scene, graph)
