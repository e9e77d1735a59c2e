"""When a watched sequence has begun.

The watch holds its own copy of the steps, so it goes on whatever becomes of the learned sequence.
"""

import numpy as np

from ...model.arrays import Floats
from ...model.clock import DAY, MINUTE
from ..sequences import Chain, Step, completions, reach
from .watched import Watched

# How soon a step must follow, where the watch does not say. A judgement: from room to room.
STEP_SECONDS = 5 * MINUTE


def beginnings(watched: Watched, start: float, end: float) -> Floats:
    """When the opening steps had come in order, with the last step still to come."""
    watch = watched.watch
    gaps = 0, *(watch.step_seconds or [STEP_SECONDS] * (len(watched.after) - 1))
    since, opens = start - sum(gaps), watch.from_seconds or 0
    hours = opens, ((watch.until_seconds or 0) - opens) % DAY or DAY
    first_steps = (Step(*event, gap) for event, gap in zip(watched.after, gaps, strict=True))
    opening = Chain(tuple(first_steps), hours=hours)
    steps = completions(
        reach(opening, lambda event: watched.moments((event,), since, end), watched.scene.clock)
    )
    first, began = steps[:, 0], steps[:, -1]
    # Steps that are seconds apart may swap places, so a last step that came early counts too.
    lasts = watched.moments(watched.events, since, end)
    to_come = lasts.searchsorted(first) == lasts.searchsorted(began, "right")
    return np.asarray(began[to_come & (began >= start)])
