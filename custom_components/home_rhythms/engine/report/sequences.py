"""Sequences as JSON."""

from ..detectors.sequences import Sequence, SequenceName
from ..model.findings import NOTE, Json
from ..scene import Scene
from ..text import refusal
from .lists import page


def list_sequences(
    scene: Scene,
    *,
    status: str | None = None,
    entity_id: str | None = None,
    area: str | None = None,
    text: str | None = None,
    include_dismissed: bool = False,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """{"sequences": [...], "total": n}: by status, and then through the day."""
    key = scene.find(entity_id).key if entity_id else None
    rows = [
        _row_json(scene, row)
        for row in scene.shelf(Sequence).values()
        if (status is None or row.status == status)
        and (key is None or key in row.entities)
        and (include_dismissed or not scene.ledger.is_dismissed(row.id))
    ]
    return {"sequences": list(page(rows, offset, limit)), "total": len(rows)}


def find_sequence(scene: Scene, sequence_id: str) -> Sequence:
    """The sequence with this id. An unknown id is refused."""
    if (sequence := scene.shelf(Sequence).get(sequence_id)) is None:
        raise refusal("unknown_sequence", id=sequence_id)
    return sequence


def sequence_title(scene: Scene, sequence: Sequence) -> str:
    """The user's name for a sequence, or else one made from its steps."""
    if named := scene.shelf(SequenceName).get(sequence.id):
        return named.name
    steps = sequence.chain.steps
    return scene.text.say("sequence.title", first=steps[0].key, last=steps[-1].key)


def _row_json(scene: Scene, sequence: Sequence) -> Json:
    return {
        "id": sequence.id,
        "title": sequence_title(scene, sequence),
        "events": [scene.event_id(event) for event in sequence.chain.events],
        "status": sequence.status.value,
        "count": sum(window.finished for window in sequence.windows),
        "usual_time": None,
        "pattern_ids": [],
        "note": NOTE,
    }
