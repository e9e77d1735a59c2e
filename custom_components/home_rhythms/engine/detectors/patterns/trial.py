"""One test of "B follows A": what is asked, and what came out."""

from dataclasses import dataclass, field

from ...model.arrays import Floats
from ...model.clock import DAY
from ...model.entities import EventType
from .lags import MIN_DAYS
from .model import Purpose
from .series import Follower, Series, sees


@dataclass(slots=True, eq=False)
class Trial:
    """The test of one pair of event types at one lag, from `start` until now.

    `testing.run` fills in the results. An anchor counts only if B was observed throughout its
    window.
    """

    series: Series
    purpose: Purpose
    a: EventType
    b: EventType
    lag: float
    start: float
    threshold: float
    in_full: bool = False
    """Whether `expected` and `surprise` are wanted even if it fails. Most trials fail early."""
    given_anchors: Floats | None = None
    """Moments that stand in for those of A."""

    anchors: int = 0
    hits: int = 0
    passed: bool = False
    expected: float = 0.0
    """The hits that chance gives, under the null that gives more."""
    surprise: float = 0.0
    """Minus the logarithm of the larger of the two p-values."""

    follower: Follower = field(init=False)
    quiet_starts: Floats = field(init=False)
    """The anchors, whether or not B could see after them."""

    def __post_init__(self) -> None:
        self.follower = self.series.follower(self.b, self.start)
        if self.given_anchors is None:
            self.quiet_starts = self.series.anchors(self.a, self.lag, self.start)
        else:
            self.quiet_starts = self.given_anchors

    @property
    def spans_days(self) -> bool:
        """Whether the anchors fall on enough different days for a verdict."""
        countable = sees(self.follower.seen, self.quiet_starts, self.lag)
        wall = self.series.scene.clock.wall(self.quiet_starts[countable])
        return len(set((wall // DAY).tolist())) >= MIN_DAYS

    @property
    def observed_seconds(self) -> float:
        """The time in which both could see."""
        history = self.series.scene.history
        return (self.follower.seen & history.observed(self.a.key, self.start)).seconds
