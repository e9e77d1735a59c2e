"""Which patterns are folded away, so that the rest can be read, and why."""

from collections import defaultdict
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple

from ..detectors.patterns.model import Status
from ..detectors.patterns.ranking import ONE_ACT_SECONDS, Ranked, is_one_act, ranked
from ..detectors.patterns.totals import clause
from ..detectors.sequences import Sequence
from ..extract.taxonomy import TRAITS
from ..history.signs_of_life import Role, role_of
from ..model.entities import Entity, EventType, Site
from ..scene import Scene
from .sequence_titles import in_order_of_the_day, titles

# A judgement: what follows less often than this is beyond chance, and still nobody's habit.
SELDOM_SHARE = 0.1
# A pair with no more than this many times a sequence's count is taken for the same occasions.
ABOUT = 1.5


class Fold(NamedTuple):
    """Why a pattern is folded away."""

    reason: str
    """`sequence`, `repeat` or `trivial`."""
    key: str
    """Of the sentence that says so."""
    sequence_id: str | None = None
    told_by: tuple[EventType, EventType] | None = None
    """The events of the pattern that is shown in its place."""


class Folding:
    """The ranked patterns, and how they relate to the sequences."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.rows = ranked(scene)
        self.within: dict[str, list[Ranked]] = defaultdict(list)
        """By a sequence's id, the patterns between its own entities."""
        self._in_sequence: dict[tuple[int, ...], Fold] = {}
        self._said: dict[Fold, str] = {}
        by_keys: dict[tuple[int, ...], list[tuple[Sequence, int, int]]] = defaultdict(list)
        self._sequences = in_order_of_the_day(scene)
        for sequence in self._sequences:
            for (i, a), (j, b) in permutations(enumerate(sequence.chain.steps), 2):
                by_keys[a.key, b.key].append((sequence, i, j))
        steps = self._steps_by_stand_in({key for key, _ in by_keys}) if by_keys else {}
        for row in self.rows if steps else ():
            for keys in product(*(steps[key] for key in row.pattern.entities)):
                for found in by_keys.get(keys, ()):
                    self._relate(row, *found)

    def fold(self, row: Ranked) -> Fold | None:
        """Why a pattern is folded away, or None if it stands alone."""
        fold = self._in_sequence.get(row.pattern.entities)
        if row.trivia:
            return Fold("trivial", f"folded.{row.trivia}", fold and fold.sequence_id)
        if row.repeats and not fold:
            return Fold("repeat", "folded.repeat", told_by=_events(row.repeats))
        return fold or self._lesser.get(row.pattern.entities)

    def why(self, fold: Fold) -> str:
        """A fold's sentence."""
        # Thousands of rows share a few hundred sentences.
        if fold not in self._said:
            a, b = map(clause, fold.told_by) if fold.told_by else (None, None)
            title = self._titles[fold.sequence_id] if fold.sequence_id else None
            self._said[fold] = self._scene.text.say(fold.key, title=title, a=a, b=b)
        return self._said[fold]

    @cached_property
    def _lesser(self) -> dict[tuple[int, ...], Fold]:
        """The folds of the pairs that are news, but obvious or better told by something else."""
        found: dict[tuple[int, ...], Fold] = {}
        strongest: dict[EventType, Ranked] = {}
        walks: dict[tuple[int, ...], Ranked] = {}
        later_steps = {
            step.event: (sequence, sum(sequence.delays[:place]))
            for sequence in self._sequences
            if sequence.status is Status.CONFIRMED
            for place, step in enumerate(sequence.chain.steps[1:], 1)
        }
        for row in self.rows:
            if not row.is_news or (keys := row.pattern.entities) in self._in_sequence:
                continue
            b, delay = _events(row)[1], row.totals.typical_delay_seconds
            sequence, lead = later_steps.get(b, (None, 0.0))
            is_slow = delay > ONE_ACT_SECONDS
            if key := self._obvious(row):
                found[keys] = Fold("trivial", key)
            elif (
                is_slow and sequence and delay > lead and row.totals.hits <= ABOUT * sequence.count
            ):
                found[keys] = Fold("repeat", "folded.leads_up", sequence.id)
            elif (first := strongest.setdefault(b, row)) is not row and is_slow:
                found[keys] = Fold("repeat", "folded.weaker", told_by=_events(first))
            elif (back := walks.setdefault(self._walk(keys), row)) is not row:
                found[keys] = Fold("repeat", "folded.way_back", told_by=_events(back))
        return found

    def _walk(self, keys: tuple[int, ...]) -> tuple[int, ...]:
        """A pair's keys, in either order alike if both are of movement sensors."""
        moves = all(role_of(self._scene.entity(key)) >= Role.MOTION for key in keys)
        return tuple(sorted(keys)) if moves else keys

    @cached_property
    def _titles(self) -> dict[str, str]:
        return titles(self._scene)

    def _steps_by_stand_in(self, steps: set[int]) -> dict[int, set[int]]:
        """By key, the entities of steps that it is, or that it could stand in for.

        Those are another person, another movement sensor of its area, and what it is wired to.
        """
        kinds = {key: _kind(entity) for key, entity in self._scene.history.store.entities.items()}
        by_kind = defaultdict(set)
        for key in steps:
            by_kind[kinds[key]].add(key)
        found = {key: set(by_kind.get(kind, ())) for key, kind in kinds.items()}
        for row in self.rows:
            if row.trivia and is_one_act(row):
                for one, other in permutations(row.pattern.entities):
                    found[one] |= {other} & steps
        return found

    def _relate(self, row: Ranked, sequence: Sequence, i: int, j: int) -> None:
        """Note that a pattern leads from the entity of a sequence's step i to that of step j."""
        a, b = sequence.chain.steps[i], sequence.chain.steps[j]
        own = row.pattern.entities == (a.key, b.key)
        words = row.totals.variant.word_a, row.totals.variant.word_b
        # The other way round it is another story, unless it only tells how one of the steps ends.
        ends = any(TRAITS[word].ends or word == "locked" for word in {*words} - {a.word, b.word})
        if (i > j and not ends) or ({*words} & {"arrived", "left"}) - {a.word, b.word}:
            return
        if own:
            self.within[sequence.id].append(row)
        # A pair that holds is not hidden behind a sequence that may not.
        if sequence.status is not Status.CONFIRMED:
            return
        like = Fold("repeat", "folded.like_sequence", sequence.id)
        before = self._in_sequence.get(row.pattern.entities)
        if before is None or (own and before.reason == "repeat"):
            its = Fold("sequence", "folded.sequence", sequence.id) if own else like
            self._in_sequence[row.pattern.entities] = its
        if row.repeats:
            self._in_sequence.setdefault(row.repeats.pattern.entities, like)

    def _obvious(self, row: Ranked) -> str | None:
        """The sentence for a pair that seldom holds, or that any home would have in one area."""
        if row.status is not Status.UNCONFIRMED and row.totals.follow_rate < SELDOM_SHARE:
            return "folded.seldom"
        a, b = map(self._scene.entity, row.pattern.entities)
        if a.area is None or a.area != b.area:
            return None
        word = row.totals.variant.word_b
        if word == "vacated":
            return "folded.clears"
        if word == "closed" and b.domain == "binary_sensor" and b.device_class != "window":
            return "folded.closes"
        soon = row.totals.typical_delay_seconds <= ONE_ACT_SECONDS
        comes_in = self._scene.history.site(a.key) is Site.OUTER_DOOR
        return "folded.sensed" if soon and role_of(b) >= Role.MOTION and not comes_in else None


def _events(row: Ranked) -> tuple[EventType, EventType]:
    return row.pattern.event_types(row.totals.variant)


def _kind(entity: Entity) -> object:
    if entity.domain == "person":
        return "person"
    return (
        ("movement", entity.area) if entity.area and role_of(entity) >= Role.MOTION else entity.key
    )
