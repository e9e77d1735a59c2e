"""The stored past, as far as it was known at a given moment."""

from .view import History

__all__ = ["History"]
