"""One sensor in one period, and what all answers about it share: gaps, sentences and evidence."""

from dataclasses import dataclass

import numpy as np

from ....model.findings import Json
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import MOST_ROWS, Answer, CannotAnswer, Reason, cannot_answer
from ..query import Period
from .gaps import NOTICEABLE_GAP_SECONDS, is_small, stating, too_much_unseen, why_unseen
from .series import Series
from .wording import during

# Stored readings are 32-bit floats, so further digits are noise.
_DIGITS = 7


@dataclass(frozen=True, slots=True)
class SensorQuery:
    """A sensor's readings, and the time that is asked about."""

    series: Series
    spans: Spans

    @classmethod
    def of(cls, scene: Scene, key: int, period: Period) -> "SensorQuery":
        """The query for a period. One with no start begins where the readings do."""
        if spans := period.spans.clip(0, scene.now):
            series = Series.read(scene, key, spans)
            if spans := spans if period.has_start else spans.clip(series.begins, np.inf):
                return cls(series, spans)
        raise cannot_answer("answer.not_observed.no_record")

    @property
    def scene(self) -> Scene:
        return self.series.scene

    @property
    def range(self) -> tuple[float, float]:
        return self.spans.range

    def message(self, key: str, **values: object) -> Message:
        """An entry, with this query's `entity`, `unit` and `when` unless others are given."""
        series = self.series
        own = {"entity": series.entity.key, "unit": series.unit}
        return Message.of(key, **own | {"when": during(self.scene, self.spans)} | values)

    def quantity(self, text: Message, evidence: list[Json]) -> Answer:
        """The answer whose figure is the `value` of this text, in its `unit`."""
        value, unit = exact(text.values["value"]), text.values["unit"]
        return Answer("quantity", value, text, self.range, evidence, amount=value, unit=unit)

    def minding(self, gap: Spans, answer: Answer, *, summed: bool = False) -> Answer:
        """The answer with a small gap stated. A larger one is refused, with what was seen."""
        if not is_small(gap, self.spans, summed=summed):
            is_all = gap.seconds >= self.spans.seconds - NOTICEABLE_GAP_SECONDS
            raise self.unseen(gap, None if is_all else answer.text)
        return stating(answer, gap, self._stretches("gap", gap))

    def unseen(self, gap: Spans, seen: Message | None = None) -> CannotAnswer:
        """The refusal for a gap."""
        series = self.series
        if (faulty := (gap & series.faults).seconds) > gap.seconds / 2:
            why = self.message("answer.not_observed.at_fault")
            if faulty < self.spans.seconds - NOTICEABLE_GAP_SECONDS:
                why = self.message("answer.not_observed.partly_at_fault", gap=faulty)
            return too_much_unseen(Reason.NOT_OBSERVED, why, self.range, seen)
        subject = Message.of("answer.choice.entity", entity=series.entity.key)
        reason, why = why_unseen(self.scene, subject, series.begins, gap, self.spans)
        if reason is Reason.NOT_KEPT:
            why = Message.of("answer.not_kept.readings_before", **why.values)
        return too_much_unseen(reason, why, self.range, seen)

    def sources(self, spans: Spans) -> list[Json]:
        """As rows of evidence, which of this time was `observed` and which is from `statistics`."""
        borrowed = self._stretches("statistics", spans & self.series.from_statistics)
        return (borrowed + self._stretches("observed", spans & self.series.observed))[-MOST_ROWS:]

    def row(self, value: float, start: float, end: float, unit: str | None = None) -> Json:
        """A reading, or an amount that was used, as a row of evidence."""
        unit = unit or self.series.unit
        about = {"entity": self.series.entity.key, "value": exact(value), "unit": unit}
        row = self._row("reading", "answer.evidence.reading", about, start, end)
        return row | {"value": about["value"], "unit": unit}

    def _stretches(self, kind: str, spans: Spans) -> list[Json]:
        about = {"subject": Message.of("answer.evidence.few", entities=[self.series.entity.key])}
        latest = Spans(spans.starts[-MOST_ROWS:], spans.ends[-MOST_ROWS:])
        return [self._row(kind, f"answer.evidence.{kind}", about, *ends) for ends in latest]

    def _row(self, kind: str, key: str, about: Json, start: float, end: float) -> Json:
        iso = self.scene.clock.iso
        return {
            "type": kind,
            "entity_id": self.series.entity.entity_id,
            "text": self.scene.text.sentence(key, **about),
            **({"start": iso(start), "end": iso(end)} if start < end else {"at": iso(start)}),
        }


def exact(value: float) -> float:
    """A figure without the digits that only its storing gave it."""
    return float(f"{value:z.{_DIGITS}g}")
