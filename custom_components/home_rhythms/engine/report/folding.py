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
from ..model.entities import Entity, Site
from ..scene import Scene
from .sequence_titles import in_order_of_the_day, titles


class Fold(NamedTuple):
    """Why a pattern is folded away."""

    reason: str
    """`sequence`, `repeat` or `trivial`."""
    key: str
    """Of the sentence that says so."""
    sequence_id: str | None = None


class Folding:
    """The ranked patterns, and how they relate to the sequences."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.rows = ranked(scene)
        self.within: dict[str, list[Ranked]] = defaultdict(list)
        """By a sequence's id, the patterns between its own entities."""
        self._in_sequence: dict[tuple[int, ...], Fold] = {}
        self._said: dict[object, str] = {}
        by_keys: dict[tuple[int, ...], list[tuple[Sequence, int, int]]] = defaultdict(list)
        for sequence in in_order_of_the_day(scene):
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
        if fold:
            return fold
        if row.repeats:
            return Fold("repeat", "folded.repeat")
        return Fold("trivial", key) if (key := self._obvious(row)) else None

    def why(self, row: Ranked, fold: Fold) -> str:
        """A fold's sentence."""
        told = row.repeats if fold.key == "folded.repeat" else None
        # Thousands of rows share a few hundred sentences.
        if (name := (fold, told and told.pattern.entities)) not in self._said:
            values: dict[str, object] = {"title": self._titles.get(fold.sequence_id or "")}
            if told:
                events = told.pattern.event_types(told.totals.variant)
                values["a"], values["b"] = map(clause, events)
            self._said[name] = self._scene.text.say(fold.key, **values)
        return self._said[name]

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
        """The sentence for a pair in one area that any home would have."""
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


def _kind(entity: Entity) -> object:
    if entity.domain == "person":
        return "person"
    return (
        ("movement", entity.area) if entity.area and role_of(entity) >= Role.MOTION else entity.key
    )
