"""An automation and its backtest in words."""

from ..model.clock import DAY
from ..model.entities import EventType
from ..model.messages import Message
from ..scene import Scene
from .automation import (
    EVERY_DAY,
    AtSun,
    AtTime,
    Automation,
    Backtest,
    Condition,
    Dark,
    InHours,
    OnDays,
    OnEvent,
    Reads,
    Trigger,
    WhoIsHome,
)


def alias(scene: Scene, automation: Automation) -> str:
    """Its name among the user's automations."""
    return scene.text.sentence("automation.alias", **_what_and_when(automation))


def in_words(scene: Scene, automation: Automation) -> str:
    """A few sentences that say all that will happen."""
    text = scene.text
    sentences = [text.sentence("automation.does", **_what_and_when(automation))]
    if conditions := _conditions(scene, automation):
        sentences.append(text.say("automation.only", conditions=conditions))
    if automation.brightness_percent:
        sentences.append(text.say("automation.brightness", percent=automation.brightness_percent))
    return " ".join(sentences)


def offer(scene: Scene, automation: Automation, right: int, days: int) -> Message:
    """A suggestion's summary: what it does, and how much it would have saved."""
    conditions = _conditions(scene, automation)
    key = "suggestion.automate_only" if conditions else "suggestion.automate"
    return Message.of(
        key, **_what_and_when(automation), conditions=conditions, right=right, days=days
    )


def backtest_in_words(scene: Scene, test: Backtest) -> str:
    """How it would have gone."""
    text, days = scene.text, round((test.end - test.start) / DAY)
    counts = {"days": days, "fired": test.fired, "right": test.right, "wrong": test.wrong}
    if test.right and test.wrong:
        sentences = [text.say("automation.backtest.mixed", **counts)]
    elif test.fired:
        key = "automation.backtest.all_right" if test.right else "automation.backtest.all_wrong"
        sentences = [text.say(key, **counts)]
    else:
        sentences = [text.say("automation.backtest.never", **counts)]
    if test.missed:
        sentences.append(text.say("automation.backtest.missed", count=test.missed))
    if test.already_so:
        sentences.append(text.say("automation.backtest.already_so", count=test.already_so))
    return " ".join(sentences)


def _what_and_when(automation: Automation) -> dict[str, object]:
    """The values `entity`, `word` and `triggers`, for an entry that says what it does."""
    entity, word = automation.effect
    triggers = [_trigger(row, automation) for row in automation.triggers]
    return {"entity": entity, "word": word, "triggers": triggers}


def _trigger(trigger: Trigger, automation: Automation) -> Message:
    match trigger:
        case OnEvent(event, held):
            key, delay = "automation.trigger.event", automation.delay_seconds
            if held and event.word == "motion_detected":
                key = "automation.trigger.still"
            elif held:
                key = "automation.trigger.held"
            elif delay:
                key = "automation.trigger.delayed"
            return Message.of(key, cause=event.key, word=event.word, seconds=held or delay)
        case AtTime(seconds, weekdays):
            if weekdays == EVERY_DAY:
                return Message.of("automation.trigger.time", time=seconds)
            return Message.of("automation.trigger.time_on_days", time=seconds, days=weekdays)
        case AtSun(event, offset):
            key = "automation.trigger.sun_before" if offset < 0 else "automation.trigger.sun_after"
            key = key if offset else "automation.trigger.sun_at"
            return Message.of(key, word=event.word, seconds=abs(offset))


def _conditions(scene: Scene, automation: Automation) -> list[Message]:
    waits_for = [row.event for row in automation.triggers if isinstance(row, OnEvent)]
    doors = (door for door in automation.doors if EventType(door, "closed") not in waits_for)
    return [
        *(_condition(scene, row) for row in automation.conditions),
        *(Message.of("automation.condition.door", entity=door) for door in doors),
    ]


def _condition(scene: Scene, condition: Condition) -> Message:
    match condition:
        case OnDays(weekdays):
            return Message.of("automation.condition.days", days=weekdays)
        case InHours(after, before):
            return Message.of("automation.condition.hours", after=after, before=before)
        case Dark(_, 0):
            return Message.of("automation.condition.dark")
        case Dark(_, margin):
            key = (
                "automation.condition.dark_early"
                if margin > 0
                else "automation.condition.dark_late"
            )
            return Message.of(key, seconds=abs(margin))
        case Reads(sensor, limit, above):
            key = "automation.condition.above" if above else "automation.condition.below"
            return Message.of(key, entity=sensor, limit=limit, unit=scene.entity(sensor).unit)
        case WhoIsHome(keys, anyone) if keys == tuple(scene.history.presence_keys):
            key = (
                "automation.condition.anyone_home" if anyone else "automation.condition.nobody_home"
            )
            return Message.of(key)
        case WhoIsHome(keys, anyone):
            key = (
                "automation.condition.person_home" if anyone else "automation.condition.person_away"
            )
            return Message.of(key, people=keys)
