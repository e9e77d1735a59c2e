"""Sequences: routines of three or more steps, folded from confirmed patterns."""

from .model import Chain, Sequence, SequenceName, Step
from .occurrences import Occurrences, occurrences

__all__ = ["Chain", "Occurrences", "Sequence", "SequenceName", "Step", "occurrences"]
