"""How much happens in the home and in each area, at each time of the week."""

from .learn import cycle
from .scoring import check

__all__ = ["check", "cycle"]
