"""Sets of time, such as the time in which a sensor could see."""

from collections.abc import Iterable, Iterator

import numpy as np

from .arrays import Bools, Floats


class Spans:
    """Sorted, separate stretches of time. Combine them with `|`, `&` and `-`."""

    __slots__ = ("ends", "starts")

    def __init__(self, starts: Floats, ends: Floats) -> None:
        """Wrap stretches that are already sorted and separate; otherwise use `of`."""
        self.starts, self.ends = starts, ends

    @classmethod
    def of(cls, pairs: Iterable[tuple[float, float]] = ()) -> "Spans":
        """The set of these (start, end) pairs, in any order and overlapping or not."""
        table = np.array(list(pairs), dtype=float).reshape(-1, 2)
        return cls.merged(table[:, 0], table[:, 1])

    @classmethod
    def merged(cls, starts: Floats, ends: Floats, bridge_seconds: float = 0) -> "Spans":
        """Join stretches that overlap, touch, or are at most `bridge_seconds` apart."""
        real = ends > starts
        starts, ends = starts[real], ends[real]
        if len(starts) < 2:
            return cls(starts, ends)
        order = np.argsort(starts, kind="stable")
        starts, ends = starts[order], np.maximum.accumulate(ends[order])
        apart = starts[1:] > ends[:-1] + bridge_seconds
        return cls(starts[np.append(True, apart)], ends[np.append(apart, True)])

    @classmethod
    def union(cls, many: Iterable["Spans"]) -> "Spans":
        """The time that lies in any of these sets."""
        parts = [NEVER, *many]
        starts, ends = (
            np.concatenate([part.starts for part in parts]),
            np.concatenate([part.ends for part in parts]),
        )
        return cls.merged(starts, ends)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[tuple[float, float]]:
        return zip(self.starts.tolist(), self.ends.tolist(), strict=True)

    def __repr__(self) -> str:
        return f"Spans.of({list(self)})"

    def __or__(self, other: "Spans") -> "Spans":
        return Spans.union((self, other)) if other else self

    def __invert__(self) -> "Spans":
        starts, ends = np.append(-np.inf, self.ends), np.append(self.starts, np.inf)
        real = ends > starts
        return Spans(starts[real], ends[real])

    def __and__(self, other: "Spans") -> "Spans":
        if len(other) == 1:
            return self.clip(other.starts[0], other.ends[0])
        return ~(~self | ~other)

    def __sub__(self, other: "Spans") -> "Spans":
        return ~(~self | other) if other else self

    @property
    def seconds(self) -> float:
        if len(self.starts) == 1:
            return self.ends.item() - self.starts.item()
        return float((self.ends - self.starts).sum())

    @property
    def range(self) -> tuple[float, float]:
        """From the start of the first stretch to the end of the last. There must be one."""
        return float(self.starts[0]), float(self.ends[-1])

    def clip(self, start: float, end: float) -> "Spans":
        """The part from `start` to `end`."""
        if end <= start:
            return NEVER
        if len(self.starts) == 1:  # The commonest case by far, and numpy is slow over one value.
            start, end = max(start, self.starts.item()), min(end, self.ends.item())
            return Spans(np.array([start], float), np.array([end], float)) if start < end else NEVER
        part = slice(self.ends.searchsorted(start, "right"), self.starts.searchsorted(end))
        return Spans(np.maximum(self.starts[part], start), np.minimum(self.ends[part], end))

    def bridged(self, seconds: float) -> "Spans":
        """The same, with holes of at most this length filled."""
        return Spans.merged(self.starts, self.ends, seconds)

    def contains(self, moments: Floats) -> Bools:
        """For each moment, whether it lies in a stretch, either end included."""
        begun = self.starts.searchsorted(moments, "right")
        return np.asarray(begun > self.ends.searchsorted(moments, "left"))

    def includes(self, moment: float) -> bool:
        """Whether one moment lies in a stretch, either end included."""
        return bool(self.contains(np.array([moment]))[0])

    def seconds_between(self, starts: Floats, ends: Floats) -> Floats:
        """How much of it lies between each start and its end."""
        return self.elapsed(ends) - self.elapsed(starts)

    def elapsed(self, moments: Floats) -> Floats:
        """The seconds of the set before each moment; differences give the time between two."""
        if not self:
            return np.zeros(moments.shape)
        if len(self.starts) == 1:
            return np.asarray(moments.clip(self.starts[0], self.ends[0]) - self.starts[0])
        totals = np.append(0.0, np.cumsum(self.ends - self.starts))
        index = np.maximum(self.starts.searchsorted(moments, "right") - 1, 0)
        starts = self.starts[index]
        return np.asarray(totals[index] + np.clip(moments, starts, self.ends[index]) - starts)


NEVER = Spans(np.empty(0), np.empty(0))
