"""Puts what is worth reading first. Trivia and repeats are marked, and never dropped.

It goes by what is known of the entities now, so that a new group or device counts at once.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from operator import is_

from ...extract.taxonomy import MONITORS, TRAITS, UPTIME, source_of
from ...model.clock import MINUTE
from ...model.entities import Entity
from ...scene import Scene
from .model import STATUS_ORDER, Pattern, Status, Variant
from .totals import Totals, leading

# Nobody acts this fast: it is one signal that is reported twice, or wiring that we cannot see.
TOGETHER_SECONDS = 0.5
# A command to a group reaches its members one after another, within about this time.
GROUP_COMMAND_SECONDS = 3.0
# Two events that go together this surely and this soon are taken for one act, seen by two sensors.
# A judgement: a lower strength or a longer time marks more rows as repeats.
ONE_ACT_STRENGTH, ONE_ACT_SECONDS = 0.75, MINUTE
# A group stands for a member if its own pattern has this share of the strength. A judgement:
# a group of all the lights follows a door far less surely than the hall's light does.
MEMBER_WEIGHT = 0.75


class Trivia(StrEnum):
    """Why a pattern is no discovery."""

    GROUP = "group"
    SAME_DEVICE = "same_device"
    AUTOMATION = "automation"
    SIMULTANEOUS = "simultaneous"


@dataclass(slots=True)
class Ranked:
    """One row of the list of patterns."""

    pattern: Pattern
    totals: Totals
    trivia: Trivia | None
    repeats: "Ranked | None" = None
    """The row that says the same in other words."""

    @property
    def status(self) -> Status:
        return self.totals.variant.status

    @property
    def is_news(self) -> bool:
        return self.trivia is None and self.repeats is None


@dataclass(frozen=True, slots=True)
class _Ranking:
    """The last ranking. Documents are frozen, so the same objects rank the same."""

    entities: list[Entity]
    variants: list[tuple[Variant, ...]]
    """Of each pattern, in the order of the shelf."""
    unsorted: list[Ranked]
    """In that order too."""
    rows: list[Ranked]


def ranked(scene: Scene) -> list[Ranked]:
    """Every pattern: by status and strength, then repeats, then trivia."""
    patterns = scene.shelf(Pattern).values()
    entities = list(scene.history.store.entities.values())
    variants = [pattern.variants for pattern in patterns]
    last: _Ranking = scene.scratch.get("pattern ranking") or _Ranking([], [], [], [])
    if _same(entities, last.entities) and _same(variants, last.variants):
        # That a verdict has been announced changes the document, but not its place.
        for row, pattern in zip(last.unsorted, patterns, strict=True):
            row.pattern = pattern
        return list(last.rows)

    groups, same_entities = _groups_by_key(scene), _same(entities, last.entities)
    known = {row.pattern.entities: row for row in last.unsorted}
    unsorted = []
    for pattern in patterns:
        old = known.get(pattern.entities)
        if old and same_entities and old.pattern.variants is pattern.variants:
            unsorted.append(Ranked(pattern, old.totals, old.trivia))
        else:
            scene.allow_stop()
            totals = leading(pattern)
            unsorted.append(Ranked(pattern, totals, _trivia(scene, groups, pattern, totals)))
    scene.allow_stop()
    rows = sorted(unsorted, key=_by_status_and_strength)
    scene.allow_stop()
    _mark_repeats(scene, groups, _groups_first(groups, rows), _twins(scene, groups, rows))
    rows.sort(key=lambda row: 2 * (row.trivia is not None) + (row.repeats is not None))
    scene.scratch["pattern ranking"] = _Ranking(entities, variants, unsorted, rows)
    return list(rows)


def _same(these: Sequence[object], those: Sequence[object]) -> bool:
    return len(these) == len(those) and all(map(is_, these, those))


def _by_status_and_strength(row: Ranked) -> tuple[int, float, tuple[int, ...]]:
    return STATUS_ORDER[row.totals.variant.status], -row.totals.strength, row.pattern.entities


def _groups_first(groups: dict[int, set[int]], rows: list[Ranked]) -> list[Ranked]:
    """The rows in the order in which they stand for their repeats: a group before its members."""

    def place(row: Ranked) -> tuple[int, float]:
        a, b = row.pattern.entities
        weight = MEMBER_WEIGHT ** (len(groups[a]) + len(groups[b]))
        return STATUS_ORDER[row.status], -row.totals.strength * weight

    return sorted(rows, key=place) if any(groups.values()) else rows


def _groups_by_key(scene: Scene) -> dict[int, set[int]]:
    """For each entity, the groups that hold it, directly or through other groups."""
    entities = scene.history.store.entities.values()
    keys = {entity.entity_id: entity.key for entity in entities}
    parents = defaultdict(set)
    for entity in entities:
        for member in entity.members:
            if member in keys:
                parents[keys[member]].add(entity.key)
        if UPTIME in keys and source_of(entity) in MONITORS:
            parents[entity.key].add(keys[UPTIME])
    groups: dict[int, set[int]] = defaultdict(set)
    for key, new in parents.items():
        while new := new - groups[key]:
            groups[key] |= new
            new = {outer for group in new for outer in parents.get(group, ())}
    return groups


def _trivia(
    scene: Scene, groups: dict[int, set[int]], pattern: Pattern, totals: Totals
) -> Trivia | None:
    """Why a pattern is trivial, or None if it is not."""
    a, b = map(scene.entity, pattern.entities)
    if a.key in groups[b.key] or b.key in groups[a.key]:
        return Trivia.GROUP
    # The time to B's nearest change of any kind, and not the pattern's delay: of two lamps that
    # switch together, one goes off long after the other came on.
    apart = totals.variant.discovery.nearest_seconds or 0.0
    if groups[a.key] & groups[b.key] and apart <= GROUP_COMMAND_SECONDS:
        return Trivia.GROUP
    if a.device is not None and a.device == b.device:
        return Trivia.SAME_DEVICE
    if 2 * totals.automated_hits > totals.hits:
        return Trivia.AUTOMATION
    return Trivia.SIMULTANEOUS if apart <= TOGETHER_SECONDS else None


def _twins(scene: Scene, groups: dict[int, set[int]], rows: list[Ranked]) -> dict[int, set[int]]:
    """For each entity in a pattern, itself and the others that can report the same act."""
    twins = {key: {key} for row in rows for key in row.pattern.entities}
    devices = defaultdict(list)
    for key in twins:
        if device := scene.entity(key).device:
            devices[device].append(key)
    pairs: list[tuple[int, ...]] = [(key, group) for key in twins for group in groups[key]]
    pairs += (pair for keys in devices.values() for pair in product(keys, keys))
    pairs += (row.pattern.entities for row in rows if is_one_act(row))
    for one, other in pairs:
        if other in twins:
            twins[one].add(other)
            twins[other].add(one)
    return twins


def is_one_act(row: Ranked) -> bool:
    """Whether a pattern is so sure and so quick that its two events are one act."""
    totals = row.totals
    sure = totals.strength >= ONE_ACT_STRENGTH and totals.typical_delay_seconds <= ONE_ACT_SECONDS
    wired = row.trivia in (Trivia.GROUP, Trivia.SIMULTANEOUS)
    return row.status is not Status.UNCONFIRMED and (sure or wired)


def _mark_repeats(
    scene: Scene, groups: dict[int, set[int]], rows: list[Ranked], twins: dict[int, set[int]]
) -> None:
    """Point each row at an earlier one that says the same, if there is one."""
    told: dict[int, dict[int, Ranked]] = defaultdict(dict)
    for row in rows:
        if row.trivia is not None:
            continue
        scene.allow_stop()
        a, b = row.pattern.entities
        alike = (
            told[one][other]
            for one in sorted(twins[a] - {b})
            for other in sorted((twins[b] - {a}).intersection(told[one]))
        )
        row.repeats = next((other for other in alike if _same_timing(row, other)), None)
        mirror = told[b].get(a)
        if groups[a] or groups[b]:
            # A group stands for its members, whichever of their words leads.
            whole = list(product(sorted({a, *groups[a]}), sorted({b, *groups[b]})))
            row.repeats = next((told[x][y] for x, y in whole if y in told[x]), row.repeats)
            mirror = next((told[y][x] for x, y in whole if x in told[y]), None)
        # That B ends after A is no news once B is known to begin before A.
        if mirror and not TRAITS[mirror.totals.variant.word_a].ends:
            row.repeats = mirror if TRAITS[row.totals.variant.word_b].ends else row.repeats
        if row.repeats is None:
            told[a][b] = row


def _same_timing(row: Ranked, other: Ranked) -> bool:
    """Whether two typical delays are within a factor of two, give or take a group command."""
    sooner, later = sorted(one.totals.typical_delay_seconds for one in (row, other))
    return later <= 2 * sooner + GROUP_COMMAND_SECONDS
