"""Each area's radio links, taken together: when most of them shift, something has been moved.

baseline  Which entities are links, and what is stored of an area's
learning  The daily cycle
checking  The scores, and the evidence for a shift
"""

from .baseline import is_link
from .checking import traces
from .learning import learn

__all__ = ["SOURCE_PREFIX", "is_link", "learn", "traces"]

SOURCE_PREFIX = "radio:"
