"""One entity's events, as arrays."""

from dataclasses import dataclass

import numpy as np

from ..extract.taxonomy import CODES
from ..extract.vocabulary import COMMON, Vocabulary
from ..model.arrays import Bools, Codes, Floats


@dataclass(frozen=True, slots=True)
class Events:
    """One entity's events in order of time. `words` are the codes of its `vocabulary`."""

    times: Floats
    words: Codes
    origins: Codes
    vocabulary: Vocabulary = COMMON

    def __len__(self) -> int:
        return len(self.times)

    def between(self, start: float, end: float) -> "Events":
        """The events from `start` to `end`, both included."""
        return self.part(
            slice(self.times.searchsorted(start), self.times.searchsorted(end, "right"))
        )

    def of(self, word: str) -> "Events":
        """The events with this word."""
        return self.part(self.words == self.vocabulary.code(word))

    def part(self, chosen: slice | Bools) -> "Events":
        """The events at these places."""
        return Events(self.times[chosen], self.words[chosen], self.origins[chosen], self.vocabulary)

    def setting_the_state(self) -> "Events":
        """These events, so that the last at each moment names the state from then on.

        Their order by code sees to that, except for a player that is `stopped` by turning `off`.
        """
        with_off = np.append(False, (self.words[:-1] == CODES["off"]) & (np.diff(self.times) == 0))
        return self.part(~(with_off & (self.words == CODES["stopped"]))) if with_off.any() else self

    def spelled(self) -> list[str]:
        """Each event's word."""
        return [self.vocabulary.words[code] for code in self.words.tolist()]
