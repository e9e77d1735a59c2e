"""What a baseline may learn from, given its own deviations."""

from dataclasses import dataclass

from ..model.arrays import Bools
from ..model.clock import DAY
from ..model.spans import Spans
from .normal import Past
from .slot_ranges import SlotRange


@dataclass(frozen=True, slots=True, eq=False)
class Learnable:
    """The slots of a range that one baseline may learn from."""

    slot_range: SlotRange
    since: float
    """The last new normal or change of unit. Nothing before it counts."""
    slots: Bools
    """For each slot."""
    vouched: Bools
    """For each measured slot: whether it lay in a passing episode that was declared normal."""

    @classmethod
    def of(cls, slot_range: SlotRange, *pasts: Past, readings_since: float = 0.0) -> "Learnable":
        """Work out the learnable slots from the pasts of the sources that bear on them."""
        since = max(readings_since, *(past.normal_since for past in pasts))
        unusual = Spans.union(past.unusual for past in pasts)
        # The episode that began a new normal holds the change itself, which is no part of it.
        accepted = Spans.of(span for past in pasts for span in past.accepted if span[0] > since)
        return cls(
            slot_range,
            since,
            slot_range.learnable(since, unusual),
            accepted.contains(slot_range.times),
        )

    def outdates(self, learned_from: float, learned_at: float) -> bool:
        """Whether an earlier baseline is too old to stand in until a new one is learned."""
        scene = self.slot_range.scene
        return learned_from < self.since or (
            learned_at < scene.now - scene.settings.retention_days * DAY
        )
