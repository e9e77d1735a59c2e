"""Suggests automations for each thing that people keep operating by hand."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from ..detectors.patterns.model import Pattern
from ..extract.taxonomy import PERSON, POWER, SUN, Reading, source_of
from ..model.clock import DAY, MINUTE
from ..model.entities import Entity, EventType, Site
from ..model.messages import Message
from ..scene import Scene
from ..stats.quantiles import quantile
from .actions import with_usual_brightness
from .automation import Automation, Backtest, OnEvent, TimeLimit, WhoIsHome
from .backtest import judge
from .doors import doors_of
from .fitting import LEAST_DEEDS, LOOKBACK_SECONDS, fit
from .groups import Groups
from .hazards import Hazard, hazard_of
from .machines import follows_like_a_machine, is_automated, is_on_a_timer
from .past import Past
from .safety import reason_to_refuse
from .suggestion import Suggestion, SuggestionKind
from .triggers import has_plain_trigger
from .wording import offer

# By domain, the effects that are suggested: first the one that the other undoes. A player and a
# thermostat are left out, since history does not say what to play, or in which mode to heat.
_EFFECTS = {
    **dict.fromkeys(("light", "switch", "fan", "humidifier", "input_boolean"), ("on", "off")),
    "valve": ("opened", "closed"),
    "cover": ("closed", "opened"),
    "lock": ("locked",),
    "vacuum": ("started",),
}
# A wrong run is as much trouble as two right ones spare. A judgement, used only for the order.
_WRONG_WEIGHT = 2
# A time limit lies a step or two beyond all but the longest run in twenty, which may be forgotten.
_LIMIT_QUANTILE, _LIMIT_STEP_SECONDS = 0.95, 5 * MINUTE

Tried = tuple[Automation, Backtest]


def suggest_automations(scene: Scene, passed_over: Collection[int] = ()) -> Iterator[Suggestion]:
    """At most one suggestion for each entity, other than those with these keys."""
    history = scene.history
    past = Past(scene, max(scene.now - LOOKBACK_SECONDS, history.kept_since))
    groups = Groups(past)
    before: dict[int, list[Entity]] = defaultdict(list)
    for first, then in sorted(pattern.entities for pattern in scene.shelf(Pattern).values()):
        if first in history.entities and not groups.overlap(first, then):
            before[then].append(history.entities[first])
    for key, entity in history.entities.items():
        is_wanted = key not in passed_over and key not in groups.passed_over
        if is_wanted and entity.domain in _EFFECTS and _is_in_the_home(scene, entity):
            scene.allow_stop()
            tried = _automations(past, entity, before[key], groups)
            if suggestion := _suggestion(past, entity, tried):
                yield suggestion


def _is_in_the_home(scene: Scene, entity: Entity) -> bool:
    """Whether it is no phone's, and no device's setting."""
    site = scene.history.site(entity.key)
    return entity.domain == "input_boolean" or site not in (Site.PHONE, Site.SETTING)


def _automations(
    past: Past, entity: Entity, before: list[Entity], groups: Groups
) -> dict[str, Tried | None]:
    """By the word of each effect that is not a machine's doing, what would do it, if anything.

    `before` are the entities that it has been found to follow more often than chance.
    """
    scene, words = past.scene, _EFFECTS[entity.domain]
    # A button is how people operate things, and an appliance's draw comes of its being operated.
    events = [
        EventType(other.key, word)
        for other in before
        if (source := source_of(other)).reading is not Reading.PRESSES
        and source not in (POWER, SUN)
        for word in source.words
    ]
    causes = [
        event
        for event in events
        if event.key not in groups.passed_over and has_plain_trigger(scene, event)
        if entity.device is None or scene.entity(event.key).device != entity.device
    ]
    found: dict[str, Tried | None] = {}
    for word in words:
        effect = EventType(entity.key, word)
        deeds = past.times(effect)
        own = [EventType(entity.key, its) for its in source_of(entity).words if its != word]
        if len(deeds) < LEAST_DEEDS:
            found[word] = None
        elif (
            is_automated(past, effect)
            or follows_like_a_machine(past, deeds, [*own, *events])
            or is_on_a_timer(past, deeds)
        ):
            # What a machine begins it mostly ends too, in ways that timing cannot always show.
            if word == words[0] and entity.domain != "cover":
                return {}
        else:
            base = _safe_base(scene, effect)
            found[word] = tried = fit(past, base, causes) if base else None
            if tried:
                # An event that did both would undo its own work.
                used = {row.event for row in tried[0].triggers if isinstance(row, OnEvent)}
                causes = [
                    event
                    for event in causes
                    if event not in used or not source_of(scene.entity(event.key)).lasts
                ]
    return found


def _safe_base(scene: Scene, effect: EventType) -> Automation | None:
    """An automation with no triggers yet, or None if this effect is never suggested."""
    hazard, (doors, has_unknown_door) = hazard_of(scene, effect), doors_of(scene, effect)
    if (
        hazard in (Hazard.COOKS, Hazard.MOVES)
        or has_unknown_door
        or reason_to_refuse(scene, effect)
    ):
        return None
    people = tuple(scene.history.presence_keys)
    conditions = (WhoIsHome(people),) if people and hazard is Hazard.HEATS else ()
    return Automation((), effect, conditions, doors=doors)


def _suggestion(past: Past, entity: Entity, found: dict[str, Tried | None]) -> Suggestion | None:
    first, *others = _EFFECTS[entity.domain]
    start, end = found.get(first), found.get(others[0]) if others else None
    if start and hazard_of(past.scene, start[0].effect):
        limited = end and _with_time_limit(past, start[0].effect, *end)
        start, end = (start, limited) if limited else (None, end)
    kept = [(with_usual_brightness(past, it, t.start), t) for it, t in filter(None, (start, end))]
    if not kept:
        return None
    tests = [test for _, test in kept]
    days = round(max(test.end - test.start for test in tests) / DAY)
    summary = offer(past.scene, kept[0][0], sum(test.right for test in tests), days)
    warnings = []
    if start and not end and "off" in found:
        warnings.append(Message.of("automation.warning.stays_on", entity=entity.key))
        if entity.domain == "switch":
            warnings.append(Message.of("automation.warning.unknown_load"))
    return Suggestion(
        SuggestionKind.AUTOMATE,
        entity.key,
        summary,
        worth=sum((t.right - _WRONG_WEIGHT * t.wrong) * DAY / (t.end - t.start) for t in tests),
        automations=tuple(kept),
        warnings=tuple(warnings),
    )


def _with_time_limit(past: Past, start: EventType, end: Automation, test: Backtest) -> Tried | None:
    """The ending, made sure of: also once the thing has run for longer than it nearly ever does."""
    # A condition would hold the limit back too, and a trigger on a person's leaving has one.
    causes = (past.scene.entity(row.event.key) for row in end.triggers if isinstance(row, OnEvent))
    if end.conditions or any(source_of(cause) is PERSON for cause in causes):
        return None
    running = past.state(start)
    longest = quantile(running.ends - running.starts, _LIMIT_QUANTILE)
    limit = TimeLimit(start, math.ceil(longest / _LIMIT_STEP_SECONDS + 1) * _LIMIT_STEP_SECONDS)
    end = replace(end, triggers=(*end.triggers, limit))
    return end, judge(past, end, test.tolerance_seconds).backtest(test.start, test.end)
