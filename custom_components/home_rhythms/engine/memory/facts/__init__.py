"""What is known of the home, as a bitemporal graph: when each fact was true, and when it was known.

model       What is stored: facts, their values, and the user's decisions
graph       What was believed at any moment, and the one way to add a fact
learning/   Facts from what the detectors have learned, one file for each predicate
from_user   Facts that the user records, corrects and deletes
conflicts   Contradictions, flagged for the user to review
present     A usual time that still holds, as its routine has it now
wording     Facts as messages
"""

from dataclasses import dataclass
from typing import ClassVar

from ...history.absences import left_out
from ...model.clock import HOUR, WEEK
from ...scene import Scene
from .conflicts import flag_conflicts
from .graph import Graph
from .learning.followed_by import learn_followers
from .learning.located_in import learn_areas
from .learning.usual_day import learn_days
from .learning.usual_draw import learn_draws
from .learning.usual_hours import learn_hours
from .learning.usual_time import LOOK_BACK_SECONDS, learn_routines
from .model import PREDICATES

__all__ = ["PREDICATES", "cycle"]

# A change must last for weeks to count, so a daily review would only add writes to an SD card.
# Two hours short of a week, so that a clock change does not put the review off by a day.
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
    learn_followers(scene, graph)
    learn_days(scene, graph, reinforce=due)
    if due:
        ignored = left_out(scene.history, scene.now - max(LOOK_BACK_SECONDS.values()))
        for learn in (learn_routines, learn_hours, learn_draws):
            learn(scene, graph, ignored)
        reviews["last"] = Review(scene.now)
    flag_conflicts(scene, graph)
