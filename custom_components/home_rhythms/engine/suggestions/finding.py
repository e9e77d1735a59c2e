"""Gathers the suggestions of every kind."""

from ..scene import Scene
from .existing import find_existing
from .suggestion import Suggestion, SuggestionKind


def find_suggestions(scene: Scene) -> list[Suggestion]:
    """Every suggestion, dismissed or not, best first. It is long work, and writes nothing."""
    found = find_existing(scene)
    kinds = list(SuggestionKind)
    return sorted(found, key=lambda row: (kinds.index(row.kind), -row.worth, row.key))
