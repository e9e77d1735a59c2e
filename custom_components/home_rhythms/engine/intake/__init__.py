"""The one way into the store, for live listening, the recorder's history and files alike.

registering  Adds an entity, or brings its description up to date
feed         Stores what a feed of state changes holds
appliances   Carries a power sensor's run and what is learned of it from one feed to the next
recordings   Stores a recording
"""

from .feed import NO_ROWS, Intake
from .recordings import Recording, entity_and_rows, place_gaps, take_recording, with_gaps
from .registering import register

__all__ = [
    "NO_ROWS",
    "Intake",
    "Recording",
    "entity_and_rows",
    "place_gaps",
    "register",
    "take_recording",
    "with_gaps",
]
