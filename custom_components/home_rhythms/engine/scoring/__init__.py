"""The one scorer, through which every kind of baseline reports.

In its cycle a baseline calls `settle`, learns from what `pasts` allows, takes a `yardstick` from
its own surprise on those days, and gives its main measures to `track_drift`. In its check it
divides fresh surprise by its `threshold`, and hands the result to `judge`.

A "source" is a baseline's name. A "yardstick" is the surprise that one normal day in ten reaches. A
"score" is surprise divided by its threshold, so 1 opens an episode.

traces       What a baseline hands over: its scores, and the evidence for one
calibration  Yardsticks and thresholds
judging      Turns scores into episodes
episodes     The stored record of a deviation, with each baseline's part
accounts     What a baseline says in an episode
normal       What may be learned, and how a deviation becomes normal
drift        Records slow change

These serve the baselines of things, which are signatures, layout and radio:

together     Runs them as one detector
slot_ranges  The slots that they learn from and judge
learnable    Which of those slots one of them may learn from
topics       Which of their deviations share an observation
"""

from .calibration import strictness, threshold, yardstick
from .drift import Drifting, track_drift
from .episodes import deviating, retire
from .judging import judge
from .normal import NEW_NORMAL_AFTER_DAYS, Past, accept_new_normal, pasts, settle
from .traces import Evidence, Trace, most_similar_day

__all__ = [
    "NEW_NORMAL_AFTER_DAYS",
    "Drifting",
    "Evidence",
    "Past",
    "Trace",
    "accept_new_normal",
    "deviating",
    "judge",
    "most_similar_day",
    "pasts",
    "retire",
    "settle",
    "strictness",
    "threshold",
    "track_drift",
    "yardstick",
]
