"""What is the matter with the automations that a home already has.

changes     Which changes of a thing were an automation's, and what set them off
overridden  People keep undoing it
stopped     It followed its trigger, and no longer does

The sentences are in `text/en/existing.toml`.
"""

from dataclasses import replace

from ...scene import Scene
from ..suggestion import Suggestion, SuggestionKind
from .changes import Triggers, effects
from .overridden import find_overridden
from .stopped import find_stopped, stopped_since

__all__ = ["find_existing", "naming_automation", "stopped_since"]


def find_existing(scene: Scene) -> list[Suggestion]:
    """At most one suggestion of each kind for each thing. A group stands for its members."""
    triggers, found = Triggers(scene), []
    for effect in effects(scene):
        scene.allow_stop()
        changes = triggers.changes_of(effect)
        found += [*find_stopped(scene, changes), *find_overridden(scene, triggers, changes)]
    best = {(row.kind, row.key): row for row in sorted(found, key=lambda row: row.worth)}
    members = {(kind, name) for kind, key in best for name in scene.entity(key).members}
    return [
        row
        for (kind, key), row in best.items()
        if (kind, scene.entity(key).entity_id) not in members
    ]


def naming_automation(row: Suggestion, entity_id: str, name: str, is_on: bool) -> Suggestion | None:
    """The suggestion with its automation as that is now, or None if switching it off settled it."""
    if not is_on and row.kind is SuggestionKind.OVERRIDDEN:
        return None
    summary = row.summary.with_values(known_by="name" if is_on else "name_and_off", automation=name)
    return replace(row, summary=summary, automation_entity_id=entity_id)
