"""A real recording, moved forward so that it ends in the past week."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import WEEK
from home_rhythms_engine.model.spans import Spans
from home_rhythms_engine.readers.ordering import ending_at


def move_forward(recording: Recording, now: float) -> Recording:
    """Every row keeps its weekday and its time on the wall clock.

    Nothing is known of the time from the recording's end until `now`, so that becomes a gap.
    """
    zone = ZoneInfo(recording.time_zone)

    def moved(moment: float, weeks: int) -> float:
        return (datetime.fromtimestamp(moment, zone) + timedelta(weeks=weeks)).timestamp()

    weeks = int((now - recording.last_row_at) // WEEK) + 1
    while moved(recording.last_row_at, weeks) >= now:
        weeks -= 1
    rows = {
        # Where the clocks change, the wall clock alone would put a few rows out of order.
        entity_id: replace(
            old, times=np.maximum.accumulate([moved(at, weeks) for at in old.times.tolist()])
        )
        for entity_id, old in recording.rows.items()
    }
    gaps = [(moved(start, weeks), moved(end, weeks)) for start, end in recording.gaps]
    gaps.append((max(float(new.times[-1]) for new in rows.values()), now))
    # A replay ends at the last row, so one row at `now` makes it run the same cycles as the demo.
    return replace(recording, rows=ending_at(rows, now), gaps=Spans.of(gaps))
