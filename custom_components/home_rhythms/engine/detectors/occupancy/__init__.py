"""How much happens in the home and in each area, at each time of the week."""

from .checking import check
from .learn import cycle

__all__ = ["check", "cycle"]
