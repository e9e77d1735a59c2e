"""How much happens in the home and in each area, at each time of the week.

signs_of_life     Which sensors show that someone is about, and in which slots each fired
coverage          How much of a place each of them covers, and which are set off by sleepers
activity          A place's sensors taken together
weekly_profile    How often a place is active at each time of the week
surprise          The two measures: activity that stays away, and activity out of hours
thresholds        How much surprise is too much for this place
silences          The whole home's silences, told from outings by the doors
silence_limits    How long either may last before it is worth an alert
baseline          What is stored of all that
learning          The daily cycle
drift             Slow change
checking          The scores
evidence          What a deviation says
silence_messages  What the whole home's silence says besides
"""

from .activity import activity_in
from .baseline import Baseline
from .checking import check
from .learning import cycle
from .signs_of_life import LEARNING_WINDOW_DAYS, read_signs_of_life

__all__ = [
    "LEARNING_WINDOW_DAYS",
    "Baseline",
    "activity_in",
    "check",
    "cycle",
    "read_signs_of_life",
]
