"""Suggestions as JSON."""

from collections.abc import Iterable

from ..model.findings import Json
from ..scene import Scene
from ..suggestions.automation import Automation, Backtest
from ..suggestions.backtest import backtest_json
from ..suggestions.configuration import configuration
from ..suggestions.suggestion import Suggestion, SuggestionKind, suggestion_id
from ..suggestions.wording import backtest_in_words, in_words
from .lists import mentions, page


def list_suggestions(
    scene: Scene,
    found: Iterable[Suggestion],
    *,
    kind: str | None = None,
    entity_id: str | None = None,
    area: str | None = None,
    text: str | None = None,
    include_dismissed: bool = False,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """{"suggestions": [...], "total": n}, of what `find_suggestions` found now or earlier."""
    key = scene.find(entity_id).key if entity_id else None
    followed = scene.history.entities
    rows = [
        row
        for row in found
        if row.key in followed
        and kind in (None, row.kind)
        and key in (None, row.key)
        and area in (None, followed[row.key].area)
        and (not text or mentions(text, [followed[row.key]], scene.text.tell(row.summary)))
        and (include_dismissed or not scene.ledger.is_dismissed(row.id))
    ]
    return {
        "suggestions": [suggestion_json(scene, row) for row in page(rows, offset, limit)],
        "total": len(rows),
    }


def suggestion_json(scene: Scene, row: Suggestion) -> Json:
    """A row of the list.

    It has `id`, `kind`, `entity_id`, `name`, `area`, `summary`, `warnings`, `dismissed` and `note`.
    `automations`, `words`, `backtests` and `backtest_words` have one item for each automation, and
    `backtest` adds those up. A row about an existing automation has none, and a null `backtest`,
    but `details` and perhaps an `automation_entity_id`.
    """
    entity, tests = scene.entity(row.key), [test for _, test in row.automations]
    return {
        "id": row.id,
        "kind": row.kind.value,
        "entity_id": entity.entity_id,
        "name": entity.name,
        "area": entity.area,
        "summary": scene.text.tell(row.summary),
        "automations": [_configuration(scene, row, *tried) for tried in row.automations],
        "words": [in_words(scene, automation) for automation, _ in row.automations],
        "backtests": [backtest_json(scene, test) for test in tests],
        "backtest_words": [backtest_in_words(scene, test) for test in tests],
        "backtest": backtest_json(scene, *tests) if tests else None,
        "warnings": [scene.text.tell(warning) for warning in row.warnings],
        "automation_entity_id": row.automation_entity_id,
        "details": row.details,
        "dismissed": scene.ledger.is_dismissed(row.id),
        "note": scene.text.say("note"),
    }


def _configuration(scene: Scene, row: Suggestion, automation: Automation, test: Backtest) -> Json:
    description = scene.text.say(
        "suggestion.description",
        words=in_words(scene, automation),
        backtest=backtest_in_words(scene, test),
        note=scene.text.say("note"),
    )
    name = f"{row.id}_{automation.effect.word}"
    return configuration(scene, automation, name, description, plain=True)


def is_suggestion(scene: Scene, finding_id: str) -> bool:
    """Whether a suggestion has this id, or could have: they come and go, and are not stored."""
    keys = scene.history.store.entities
    return any(suggestion_id(kind, key) == finding_id for key in keys for kind in SuggestionKind)
