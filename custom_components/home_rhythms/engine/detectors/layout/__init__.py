"""Things that stay put, such as a window that is always shut, and when they are out of place.

traits      What about an entity can stay put: its state, its position or its being in reach
placements  The daily cycle: which do stay put, and where
checking    The scores, and the evidence for one that is out of place
"""

from .checking import traces
from .placements import learn, stays_put

__all__ = ["SOURCE_PREFIX", "learn", "stays_put", "traces"]

SOURCE_PREFIX = "layout:"
