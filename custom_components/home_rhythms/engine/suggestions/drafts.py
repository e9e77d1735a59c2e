"""Drafts an automation from a confirmed pattern or a daily routine, or says why not."""

import numpy as np

from ..detectors.patterns.model import Pattern, Status
from ..detectors.patterns.ranking import Ranked, Trivia, ranked
from ..detectors.patterns.totals import describe, leading
from ..detectors.rhythms import Rhythm, messages
from ..detectors.rhythms.rhythm import shelf_id
from ..extract.taxonomy import UPTIME
from ..model.clock import DAY, MINUTE, weekday
from ..model.entities import EventType, Origin
from ..model.errors import RhythmsError
from ..model.findings import NOTE, Json, stable_id
from ..model.messages import Message
from ..scene import Scene
from ..text import refusal
from . import triggers
from .actions import action_for
from .backtest import backtest, stored_since
from .safety import reason_to_refuse

# An automation at the usual time was right if the person did the same within this much of it.
DAILY_TOLERANCE_SECONDS = 30 * MINUTE
# Nobody is this punctual from day to day.
TIMER_SPREAD_SECONDS = 20
# Who causes a routine is judged by its last four weeks, since an automation may be recent.
ORIGIN_SECONDS = 28 * DAY
# A shorter delay is the time a person takes to reach the switch, which an automation should save.
MIN_DELAY_SECONDS = 1 * MINUTE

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

    Returns `automation` (its configuration), `entity_id` (what it controls), `summary`, `note` and
    `backtest`: `start`, `end`, `days`, `fired`, `right`, `precision`, `already_so` (it would have
    had nothing to do), `missed` (it happened without a firing) and `tolerance_seconds`.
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
    rhythm = scene.shelf(Rhythm).get(shelf_id(effect))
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
    source = scene.entity(cause.key)
    trigger, conditions = triggers.on_event(scene, source, cause.word)
    delay = row.totals.typical_delay_seconds - scene.history.known_after(cause)
    wait = [{"delay": {"minutes": round(delay / MINUTE)}}] if delay >= MIN_DELAY_SECONDS else []
    start = stored_since(scene, cause, effect)
    result = backtest(
        scene, effect, start, scene.history.times(cause, start), 0, variant.lag_seconds
    )
    return _draft(
        scene,
        effect,
        finding_id=row.pattern.id,
        alias=Message.of("draft.alias.pattern", cause=cause.key, cause_word=cause.word),
        finding=scene.text.tell(describe(row.pattern, row.totals)),
        result=result,
        steps={"triggers": [trigger], "conditions": conditions, "actions": wait},
    )


def _from_routine(scene: Scene, rhythm: Rhythm) -> Json:
    effect, clock = rhythm.event, scene.clock
    # Whole minutes, and never rounded up into the next weekday.
    times = sorted((row.time // MINUTE * MINUTE, row.weekdays) for row in rhythm.shape.usual_times)
    start = stored_since(scene, effect)
    days = range(clock.day(start), clock.day(scene.now) + 1)
    firings = np.array([clock.at(d, at) for d in days for at, on in times if weekday(d) in on])
    conditions = [] if rhythm.goes_on_when_away else triggers.someone_home(scene)
    if conditions:
        firings = firings[scene.history.presence(start)[0].contains(firings)]
    tolerance = DAILY_TOLERANCE_SECONDS
    return _draft(
        scene,
        effect,
        finding_id=stable_id("rhythm", *effect),
        alias=Message.of("draft.alias.routine", times=[at for at, _ in times]),
        finding=scene.text.tell(messages.describe(rhythm)),
        result=backtest(scene, effect, start, firings, tolerance, tolerance),
        steps={
            "triggers": [triggers.at_time(at, on) for at, on in times],
            "conditions": conditions,
            "actions": [],
        },
    )


def _draft(
    scene: Scene,
    effect: EventType,
    *,
    finding_id: str,
    alias: Message,
    finding: str,
    result: Json,
    steps: dict[str, list[Json]],
) -> Json:
    entity = scene.entity(effect.key)
    act = {"action": action_for(entity, effect.word), "target": {"entity_id": entity.entity_id}}
    summary = scene.text.say("draft.summary", finding=finding, **result)
    # Names go only into the alias and the description, which are never read as templates.
    automation = {
        "id": f"home_rhythms_{finding_id}",
        "alias": scene.text.tell(alias.with_values(entity=effect.key, word=effect.word)),
        "description": scene.text.say("draft.description", summary=summary, note=NOTE),
        **steps,
        "actions": [*steps["actions"], act],
        "mode": "single",
        "max_exceeded": "silent",
    }
    return {
        "automation": automation,
        "entity_id": entity.entity_id,
        "summary": summary,
        "backtest": result,
        "note": NOTE,
    }


def _refuse(reason_key: str, **values: object) -> RhythmsError:
    return refusal("cannot_draft", reason=Message.of(reason_key, **values))
