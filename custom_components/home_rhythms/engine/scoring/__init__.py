"""The one scorer, through which every kind of baseline reports.

In its cycle a baseline calls `settle`, learns from what `pasts` allows, takes a `yardstick` from
its own surprise on those days, and gives its main measures to `track_drift`. In its check it
divides fresh surprise by its `threshold`, and hands the result to `judge`.
"""

from .calibration import threshold, yardstick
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
    "threshold",
    "track_drift",
    "yardstick",
]
