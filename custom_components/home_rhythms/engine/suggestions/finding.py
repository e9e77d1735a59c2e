"""Gathers the suggestions of every kind."""

from ..scene import Scene
from .existing import find_existing
from .habits import suggest_automations
from .suggestion import Suggestion, SuggestionKind


def find_suggestions(scene: Scene) -> list[Suggestion]:
    """Every suggestion, dismissed or not, best first. It is long work, and writes nothing."""
    found = find_existing(scene)
    found += suggest_automations(scene, passed_over={row.key for row in found})
    kinds = list(SuggestionKind)
    return sorted(found, key=lambda row: (kinds.index(row.kind), -row.worth, row.key))
