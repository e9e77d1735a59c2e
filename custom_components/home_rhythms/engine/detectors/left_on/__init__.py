"""Things that have stayed open, on, unlocked or running far longer than they do at that time.

things    Which entities can be left on, and how much that matters
limits    How long one of them usually stays on, by the time of day
checking  Opens and closes the observations

It stores nothing but its observations. Few stretches last long enough to be worth judging, so the
limits are worked out for each of those, from the weeks before it began.
"""

from .checking import check, cycle

__all__ = ["check", "cycle"]
