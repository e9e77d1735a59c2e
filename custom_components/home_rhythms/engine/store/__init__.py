"""The SQLite file: what happened, and what was learned from it.

database   One open store, and its transactions
schema     The tables, and their migrations
entities   The entities, by key
timeline   Events and observed time
events     One entity's events, as they are read from there
details    The automation behind a change, and a light's brightness
readings   Summaries of numeric readings
appliances What else is kept of power sensors
documents  What was learned, as dataclasses on named shelves
codec      Those dataclasses to JSON and back
folding    Moves what live batches wrote to each entity's own rows, once a day
damage     Where rows were met that do not decode
retention  Summarises and deletes what has grown old
forgotten  Marks that keep forgotten history from being imported again
"""

from .database import Store
from .documents import Shelf

__all__ = ["Shelf", "Store"]
