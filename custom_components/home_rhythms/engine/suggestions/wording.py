"""An automation and its backtest in words."""

from ..model.clock import DAY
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
    conditions = [_condition(scene, row) for row in automation.conditions]
    if automation.door is not None:
        conditions.append(Message.of("automation.condition.door", entity=automation.door))
    if conditions:
        sentences.append(text.say("automation.only", conditions=conditions))
    if automation.brightness_percent:
        sentences.append(text.say("automation.brightness", percent=automation.brightness_percent))
    return " ".join(sentences)


def backtest_in_words(scene: Scene, test: Backtest) -> str:
    """How it would have gone."""
    outcomes = [
        Message.of("automation.backtest.right", count=test.right),
        Message.of("automation.backtest.wrong", count=test.wrong),
        Message.of("automation.backtest.already_so", count=test.already_so),
    ]
    said = scene.text.say(
        "automation.backtest.ran" if test.runs else "automation.backtest.never",
        days=round((test.end - test.start) / DAY),
        runs=test.runs,
        outcomes=[outcome for outcome in outcomes if outcome.values["count"]],
    )
    missed = scene.text.say("automation.backtest.missed", count=test.missed)
    return f"{said} {missed}" if test.missed else said


def _what_and_when(automation: Automation) -> dict[str, object]:
    entity, word = automation.effect
    triggers = [_trigger(row, automation) for row in automation.triggers]
    return {"entity": entity, "word": word, "triggers": triggers}


def _trigger(trigger: Trigger, automation: Automation) -> Message:
    match trigger:
        case OnEvent(event, held):
            key, delay = "automation.trigger.event", automation.delay_seconds
            if held:
                key = "automation.trigger.held"
            elif automation.restarts:
                key = "automation.trigger.restarted"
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
