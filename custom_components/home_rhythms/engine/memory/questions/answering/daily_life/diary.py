"""One measure of daily life over the days that a query asks about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .....model.clock import DAY, MINUTE
from .....model.days import Day, Unknown
from .....model.findings import Json
from .....model.messages import Message
from .....model.spans import NEVER, Spans
from .....scene import Scene
from ...answer import MOST_ROWS, Answer, CannotAnswer, Reason
from ...query import Life
from ..gaps import RESTART_SECONDS
from ..wording import day_name, on_day

NIGHTLY = (Life.GOT_UP, Life.WENT_TO_BED, Life.SLEEP, Life.NIGHT_TRIPS)
# Of several residents these tell the first up, the last in bed, and when all are out.
_OF_EVERYONE = (Life.GOT_UP, Life.WENT_TO_BED, Life.SLEEP, Life.OUTINGS, Life.AWAY)
# One day in a week may be unknown, and is then only stated beside the answer.
UNKNOWN_SHARE = 0.15


class Occasion(NamedTuple):
    """When something happened, and when the state that it began ended. That may be now."""

    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


@dataclass(frozen=True, slots=True)
class Page:
    """What one day has of a measure, within the period. A night is on the day that it ends on."""

    row: Day
    occasions: Sequence[Occasion] = ()
    """Those that began on it."""
    held: Spans = NEVER
    """The time in which the measure's state held, whenever it began."""
    why: Unknown | None = None
    """Why there may have been more than that."""
    is_over: bool = True
    unseen: Spans = NEVER
    """Too little to make it unknown."""


@dataclass(frozen=True, slots=True)
class Diary:
    """The pages of a period, in order, and how to speak of them."""

    scene: Scene
    life: Life
    pages: Sequence[Page]
    spans: Spans
    when: Message
    """The period, to follow a verb."""
    keys: Sequence[int] = ()
    """The sensors that it was read from, if not those of its days."""
    doubts: Sequence[float] = ()
    """When an outer door opened, and it is not known whether anyone came in."""

    @property
    def range(self) -> tuple[float, float]:
        return self.spans.range

    @property
    def occasions(self) -> list[tuple[Page, Occasion]]:
        return [(page, occasion) for page in self.pages for occasion in page.occasions]

    @property
    def held(self) -> Spans:
        return Spans.union(page.held for page in self.pages)

    @property
    def is_pending(self) -> bool:
        """Whether it is of one day, of which it is too early to tell."""
        return [page.why for page in self.pages] == [Unknown.NOT_OVER]

    def say(self, key: str, /, **values: object) -> Message:
        """An entry, with the measure as `life`, whose it is as `who`, and the period as `when`."""
        is_shared = self.life in _OF_EVERYONE and self.scene.history.residents > 1
        own = {"life": self.life, "who": "household" if is_shared else "someone", "when": self.when}
        if isinstance(seconds := values.get("seconds"), float):
            values["seconds"] = to_the_minute(seconds)
        return Message.of(key, **own | values)

    def time_of_day(self, page: Page, moment: float) -> float:
        """Wall seconds after the midnight of its day or, for a bedtime, of its evening."""
        day = page.row.day - (self.life is Life.WENT_TO_BED)
        return float(self.scene.clock.wall(np.array([moment]))[0]) - day * DAY

    def name_of(self, pages: Sequence[Page]) -> Message:
        """Such as "yesterday", "on the night of Monday 2 March" or "on 3 of the days"."""
        if pages[1:]:
            return self.say("answer.life.some_days", count=len(pages), of=len(self.pages))
        if self.life in NIGHTLY and self.life is not Life.GOT_UP:
            return night_name(self.scene, pages[0].row.day)
        return on_day(self.scene, pages[0].row.day)

    def evidence(self, pages: Sequence[Page], occasions: Sequence[Occasion] = ()) -> list[Json]:
        """A row for each of these occasions or, if there is none, for each day that was read."""
        scene, iso = self.scene, self.scene.clock.iso
        keys = self.keys or sorted({key for page in pages for key in page.row.entities})
        about = {
            "measure": self.life.value,
            "entity_ids": [scene.entity(key).entity_id for key in keys],
        }
        kind, stretches = "daily_life", [(start, end) for start, end in occasions]
        text = scene.text.tell(self.say("answer.life.evidence"))
        if not occasions:
            at = scene.clock.at
            edges = ((at(p.row.day - (self.life in NIGHTLY)), at(p.row.day + 1)) for p in pages)
            kind, stretches = "observed", list(Spans.of(edges) & self.spans)
            text = scene.text.sentence(
                "answer.evidence.observed", subject=self.say("answer.life.evidence")
            )
        return [
            {"type": kind, "text": text, "start": iso(start), "end": iso(end)} | about
            for start, end in stretches[-MOST_ROWS:]
        ]

    def vouched(self, answer: Answer, pages: Sequence[Page], *, is_nothing: bool = False) -> Answer:
        """An answer that needs these pages, with what they lack. Refuses if that is too much."""
        unknown = [page for page in pages if page.why]
        # In an empty home there was no night to miss.
        missed = [page for page in unknown if page.why is not Unknown.NOBODY_HOME]
        if unknown and (len(unknown) == len(pages) or len(missed) > UNKNOWN_SHARE * len(pages)):
            has_seen = not is_nothing and (len(unknown) < len(pages) or self.occasions)
            raise self.refusal(missed or unknown, answer.text if has_seen else None)
        text, days = answer.text, {page.row.day for page in pages}
        gap = Spans.union(page.unseen for page in pages if not page.why).seconds
        gap *= gap > RESTART_SECONDS
        if missed:
            text = self.say("answer.life.with_unknown", clause=text, when=self.name_of(missed))
        elif gap:
            text = Message.of("answer.with_gap", clause=text, gap=gap)
        if doubts := [at for at in self.doubts if self.scene.clock.day(at) in days]:
            text = self.say("answer.life.with_doubts", clause=text, count=len(doubts))
        return replace(answer, text=text, gap_seconds=round(gap + DAY * len(missed), 3))

    def refusal(self, unknown: Sequence[Page], seen: Message | None = None) -> CannotAnswer:
        """Says why the latest of these days cannot be told, in the words of the list of days."""
        row, why = unknown[-1].row, unknown[-1].why or Unknown.UNSEEN
        sentence = Message(f"day.unknown.{why}")
        if why is Unknown.SENSOR_FAULT and row.faulty:
            sentence = Message.of("day.not_working", sensors=row.faulty)
        when = self.when if len(unknown) == len(self.pages) else self.name_of(unknown)
        is_young = why in (Unknown.LEARNING, Unknown.NO_BEDROOM)
        refusal = CannotAnswer(
            Reason.NOT_LEARNED if is_young else Reason.NOT_OBSERVED, sentence, self.range
        )
        text = self.say("answer.life.unknown", when=when, why=sentence, seen=seen)
        refusal.answer = replace(refusal.answer, text=text, has_full_stop=True)
        return refusal


def to_the_minute(seconds: float) -> float:
    """A length of time no more exactly than sensors in a home can tell it."""
    return round(seconds / MINUTE) * MINUTE or round(seconds)


def night_name(scene: Scene, day: int) -> Message:
    """The night that ends on a day: "last night", "on the night of Monday 2 March"."""
    ago = scene.clock.day(scene.now) - day
    return Message.of("answer.life.night", ago=ago, day=day_name(scene, day - 1))
