"""The SQLite file: what happened, and what was learned from it."""

from .database import Store
from .documents import Shelf

__all__ = ["Shelf", "Store"]
