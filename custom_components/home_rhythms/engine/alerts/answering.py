"""What each answer to an alert does."""

from ..history.exclusions import Exclusion
from ..model.clock import HOUR
from ..model.errors import RhythmsError
from ..model.findings import stable_id
from ..model.situations import Situation
from ..scene import Scene
from ..scoring import accept_new_normal
from ..text import refusal
from .alert import Alert
from .causes import alerts, quietened
from .replies import Answer, HeardAgain, Reply

# Long enough to get home and look, and short enough that a freezer is still frozen.
SNOOZE_SECONDS = 2 * HOUR


def answers_to(alert: Alert) -> list[Answer]:
    """The answers that an alert takes, in the order of its buttons."""
    if alert.situation is Situation.GUESTS:
        return [Answer.YES, Answer.NO, Answer.NOT_USEFUL]
    return [Answer.OK, Answer.SNOOZED, Answer.NORMAL, Answer.NOT_USEFUL]


def answer(
    scene: Scene, alert_id: str, given: Answer, snooze_seconds: float = SNOOZE_SECONDS
) -> Alert:
    """Record an answer and act on it. An unknown id, or an answer that does not fit, is refused."""
    alert = _find(scene, alert_id)
    if given not in (fitting := answers_to(alert)):
        raise refusal("unfit_answer", answer=given.value, answers=[row.value for row in fitting])
    until = scene.now + snooze_seconds if given is Answer.SNOOZED else None
    scene.shelf(Reply)[alert_id] = Reply(given, scene.now, alert.entities, until)
    if given is Answer.NORMAL:
        _accept(scene, alert)
    elif alert.situation is Situation.GUESTS:
        _note_guests(scene, alert, are_there=given is Answer.YES)
    return _find(scene, alert_id)


def hear_again(scene: Scene, source_id: str) -> None:
    """Let a quietened source raise alerts again, with a clean record."""
    source = next((row.source for row in quietened(scene) if row.source.id == source_id), None)
    if source is None:
        raise refusal("not_quietened", id=source_id)
    shelf = scene.shelf(HeardAgain)
    before = shelf[source_id].moments if source_id in shelf else ()
    shelf[source_id] = HeardAgain((*before, scene.now), source.entities)


def _find(scene: Scene, alert_id: str) -> Alert:
    if alert := next((row for row in alerts(scene) if row.id == alert_id), None):
        return alert
    raise refusal("unknown_alert", id=alert_id)


def _accept(scene: Scene, alert: Alert) -> None:
    """Have each baseline learn from what it saw. A finding that has none is dismissed."""
    for member in alert.members:
        try:
            accept_new_normal(scene, member.observation.id)
        except RhythmsError:
            scene.ledger.dismiss(member.observation.id, scene.now)


def _note_guests(scene: Scene, alert: Alert, are_there: bool) -> None:
    """Keep the guests' days out of learning, for as long as they stay."""
    visit, name = alert.members[0], stable_id("guests", alert.id)
    if are_there:
        reason, end = scene.text.say("alert.guests_reason"), visit.ended_at or scene.now
        scene.shelf(Exclusion)[name] = Exclusion(visit.began_at, end, reason, visit.observation.id)
    else:
        scene.shelf(Exclusion).pop(name, None)
