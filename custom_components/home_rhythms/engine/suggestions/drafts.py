"""Drafts an automation from a confirmed pattern or a daily routine, or says why not."""

from collections.abc import Iterator

import numpy as np

from ..detectors.patterns.model import Pattern, Status
from ..detectors.patterns.ranking import Ranked, Trivia, ranked
from ..detectors.patterns.totals import describe, leading
from ..detectors.rhythms import Rhythm, episodes, messages, rhythm_of
from ..extract.taxonomy import CONTACT, UPTIME, source_of
from ..model.clock import DAY, MINUTE
from ..model.entities import EventType, Origin
from ..model.errors import RhythmsError
from ..model.findings import Json, Kind, stable_id
from ..model.messages import Message
from ..scene import Scene
from ..stats.quantiles import quantile
from ..text import refusal
from .actions import with_usual_brightness
from .automation import AtTime, Automation, Backtest, OnEvent, WhoIsHome
from .backtest import backtest_json, judge
from .configuration import configuration
from .doors import doors_of
from .fitting import LEAST_PRECISION, STOPPED_AFTER_WRONG
from .hazards import hazard_of
from .machines import TIMER_SPREAD_SECONDS, lags_after
from .past import Past
from .safety import reason_to_refuse
from .timetables import TOLERANCE_SECONDS
from .wording import backtest_in_words, in_words

# Who causes a routine is judged by its last four weeks, since an automation may be recent.
ORIGIN_SECONDS = 28 * DAY
# A shorter delay is the time a person takes to reach the switch, which an automation should save.
MIN_DELAY_SECONDS = 1 * MINUTE
# A trigger that is of use less often than this has little to do with the habit. A judgement.
_LEAST_USEFUL_SHARE = 0.2

_TRIVIA = {
    Trivia.AUTOMATION: "draft.refused.automated",
    Trivia.GROUP: "draft.refused.same_group",
    Trivia.SAME_DEVICE: "draft.refused.same_device",
    Trivia.SIMULTANEOUS: "draft.refused.simultaneous",
}


def draft_automation(
    scene: Scene, *, pattern_id: str | None = None, event: str | None = None
) -> Json:
    """The draft for a pattern's id, or for a daily routine's event type.

    Returns `automation` (its configuration), `entity_id` (what it controls), `summary`, `note`,
    `backtest`, and the lists of sentences `words`, `backtest_words` and `warnings`.
    Raises `cannot_draft`, with the `reason`.
    """
    if pattern_id is not None and event is None:
        return _from_pattern(scene, _draftable_pattern(scene, pattern_id))
    if event is not None and pattern_id is None:
        return _from_routine(scene, _draftable_routine(scene, event))
    raise _refuse("draft.refused.needs_one_finding")


def can_draft(scene: Scene, pattern_id: str | None = None, *, event: str | None = None) -> bool:
    """Whether `draft_automation` would succeed, at a small part of its cost."""
    try:
        _ = (
            _draftable_pattern(scene, pattern_id)
            if pattern_id
            else _draftable_routine(scene, event or "")
        )
    except RhythmsError:
        return False
    return True


def _draftable_pattern(scene: Scene, pattern_id: str) -> Ranked:
    if (pattern := scene.shelf(Pattern).get(pattern_id)) is None:
        raise refusal("unknown_pattern", id=pattern_id)
    if pattern.status is not Status.CONFIRMED:
        raise _refuse("draft.refused.not_confirmed")
    cause, effect = pattern.event_types(leading(pattern).variant)
    if reason := reason_to_refuse(scene, effect):
        raise refusal("cannot_draft", reason=reason)
    trigger = scene.entity(cause.key)
    if trigger.entity_id == UPTIME or not trigger.followed:
        raise _refuse("draft.refused.not_a_trigger", entity=trigger)
    row = next(row for row in ranked(scene) if row.pattern is pattern)
    if row.trivia:
        raise _refuse(_TRIVIA[row.trivia])
    return row


def _draftable_routine(scene: Scene, event: str) -> Rhythm:
    effect = scene.find_event(event)
    if reason := reason_to_refuse(scene, effect):
        raise refusal("cannot_draft", reason=reason)
    rhythm = rhythm_of(scene, effect)
    if rhythm is None or rhythm.shape.pattern_type != "daily" or not rhythm.shape.usual_times:
        raise _refuse("draft.refused.not_daily", event=event)
    origins = scene.history.events(*effect, rhythm.last_seen - ORIGIN_SECONDS).origins
    by_origin = np.bincount(origins, minlength=len(Origin))
    if by_origin[Origin.AUTOMATION] > by_origin[Origin.DEVICE_OR_PERSON]:
        raise _refuse("draft.refused.automated")
    if rhythm.shape.std_seconds < TIMER_SPREAD_SECONDS:
        raise _refuse("draft.refused.on_a_timer")
    return rhythm


def _from_pattern(scene: Scene, row: Ranked) -> Json:
    variant = row.totals.variant
    cause, effect = row.pattern.event_types(variant)
    past, (doors, has_unknown_door) = _past(scene, cause, effect), doors_of(scene, effect)
    if has_unknown_door and source_of(scene.entity(cause.key)) is CONTACT:
        doors = tuple(sorted({*doors, cause.key}))  # It may well be the lock's.
    lag = row.totals.typical_delay_seconds - scene.history.known_after(cause)
    if cause.key in doors:
        # A door is locked once it has closed again, and has stayed so.
        cause = EventType(cause.key, "closed")
        lags = lags_after(past.times(cause), past.times(effect))
        lags = lags[lags <= variant.lag_seconds]
        lag = quantile(lags, 0.5) if len(lags) else 0
    wait = round(lag / MINUTE) * MINUTE if lag >= MIN_DELAY_SECONDS else 0
    held, delay = (wait, 0) if cause.key in doors else (0, wait)
    automation = Automation((OnEvent(cause, held),), effect, delay_seconds=delay, doors=doors)
    tolerance = max(variant.lag_seconds - wait, min(variant.lag_seconds, MINUTE))
    finding = describe(row.pattern, row.totals)
    return _draft(past, automation, tolerance, row.pattern.id, finding)


def _from_routine(scene: Scene, rhythm: Rhythm) -> Json:
    effect, people = rhythm.event, tuple(scene.history.presence_keys)
    # Whole minutes, and never rounded up into the next weekday.
    times = sorted(
        (min(round(row.time / MINUTE) * MINUTE, DAY - MINUTE), row.weekdays)
        for row in rhythm.shape.told_times
    )
    automation = Automation(
        tuple(AtTime(seconds, weekdays) for seconds, weekdays in times),
        effect,
        (WhoIsHome(people),) if people and not rhythm.goes_on_when_away else (),
        doors=doors_of(scene, effect)[0],
    )
    finding_id, finding = stable_id("rhythm", *effect), messages.describe(rhythm)
    return _draft(_past(scene, effect), automation, TOLERANCE_SECONDS, finding_id, finding)


def _past(scene: Scene, *events: EventType) -> Past:
    """The time in which there is a history of all these event types."""
    firsts = (scene.history.first_seen(event.key) or scene.now for event in events)
    return Past(scene, max(scene.history.kept_since, *firsts))


def _draft(
    past: Past, automation: Automation, tolerance: float, finding_id: str, finding: Message
) -> Json:
    scene = past.scene
    automation = with_usual_brightness(past, automation, past.start)
    test = judge(past, automation, tolerance).backtest(past.start, scene.now)
    result = backtest_json(scene, test)
    summary = scene.text.say("draft.summary", finding=scene.text.tell(finding), **result)
    description = scene.text.say("draft.description", summary=summary, note=scene.text.say("note"))
    return {
        "automation": configuration(scene, automation, finding_id, description),
        "entity_id": scene.entity(automation.effect.key).entity_id,
        "summary": summary,
        "words": [in_words(scene, automation)],
        "backtest": result,
        "backtest_words": [backtest_in_words(scene, test)],
        "warnings": [scene.text.tell(row) for row in _warnings(scene, automation, test)],
        "note": scene.text.say("note"),
    }


def _warnings(scene: Scene, automation: Automation, test: Backtest) -> Iterator[Message]:
    effect = automation.effect
    dormancy = scene.ledger.ongoing(episodes.topic(Kind.DORMANT, effect))
    if dormancy or test.wrong_in_a_row >= STOPPED_AFTER_WRONG:
        yield Message.of("automation.warning.stopped")
    if test.fired and test.precision < LEAST_PRECISION:
        yield Message.of("automation.warning.often_wrong", wrong=test.wrong, fired=test.fired)
    elif test.right < _LEAST_USEFUL_SHARE * test.runs or not test.runs:
        yield Message.of("automation.warning.mostly_idle", right=test.right, runs=test.runs)
    if doors_of(scene, effect)[1]:
        yield Message.of("automation.warning.door_unknown", entity=effect.key)
    if hazard := hazard_of(scene, effect):
        yield Message.of("automation.warning.hazard", entity=effect.key, hazard=hazard.value)


def _refuse(reason_key: str, **values: object) -> RhythmsError:
    return refusal("cannot_draft", reason=Message.of(reason_key, **values))
