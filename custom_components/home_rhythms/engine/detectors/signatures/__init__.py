"""What each numeric sensor usually reads, and when it departs from that: a fridge that runs on.

device_classes  Which sensors have a signature, and how small a change is too small to matter
classification  Whether one wanders, cycles by itself, or rests until it is used
meters          A meter's total, as what was used and when
seeds           Long-term statistics, as readings to begin with
measures        What is measured of each sort: level, spread, run length, duty cycle
signature       What is normal for one sensor, as it is stored
learning        The daily cycle: the usual range of each measure
drift           Slow change of those ranges
scored          One sensor's fresh readings beside its signature
flow            Water or gas that keeps flowing
roles           Which sensors are of a fridge, another machine or a room
concerns        Which of their deviations are worth an alert
checking        All that, as traces for the scorer
evidence        What a signature and a departure from it say
comparison      A signature beside a schedule that the user expects
"""

from collections.abc import Mapping

from ...scoring import Past
from ...scoring.slot_ranges import SlotRange
from .checking import traces
from .classification import Behaviour, Classification
from .device_classes import has_signature, is_meter
from .drift import track
from .learning import learn_signatures
from .seeds import SEEDED_SECONDS, can_be_seeded, seeds
from .signature import learned

__all__ = [
    "SEEDED_SECONDS",
    "SOURCE_PREFIX",
    "Behaviour",
    "Classification",
    "can_be_seeded",
    "has_signature",
    "is_meter",
    "learn",
    "learned",
    "seeds",
    "traces",
]

SOURCE_PREFIX = "signature:"


def learn(slot_range: SlotRange, pasts: Mapping[str, Past]) -> set[str]:
    """Learn every signature, note their drift, and return the sources."""
    sources = learn_signatures(slot_range, pasts)
    track(slot_range.scene)
    return sources
