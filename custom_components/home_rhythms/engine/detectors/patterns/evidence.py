"""The counts of finished trials, in the form that is stored."""

import math
from collections.abc import Mapping

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.entities import Origin
from ...scene import Scene
from ...stats.pairs import count_pairs
from ...stats.ragged import medians
from .batch import Batch, batches
from .model import DELAY_BINS, Outcome, Window
from .series import sees
from .trial import Trial

# Keeps a stored p-value from underflowing to zero, since its logarithm is taken later.
SMALLEST_P_VALUE = 1e-300


def windows(scene: Scene, outcomes: Mapping[Trial, Outcome]) -> dict[Trial, Window]:
    """Each trial's window. It must have passed, or have been run in full."""
    found = {}
    for batch in batches(scene, outcomes):
        for trial, automated, delay, delays, nearest in zip(
            batch.trials, *_timing(batch), strict=True
        ):
            scene.allow_stop()
            found[trial] = Window(
                purpose=trial.purpose,
                outcome=outcomes[trial],
                start=trial.start,
                end=scene.now,
                lag_seconds=trial.lag,
                raw_count=_raw_count(trial),
                anchors=trial.anchors,
                hits=trial.hits,
                expected=round(trial.expected, 2),
                p_value=float(f"{max(math.exp(-trial.surprise), SMALLEST_P_VALUE):.4g}"),
                threshold=trial.threshold,
                automated_hits=automated,
                typical_delay_seconds=round(delay, 2) if trial.hits else None,
                delays=tuple(delays),
                level=trial.series.evidence_level((trial.a.key, trial.b.key), trial.start),
                nearest_seconds=round(nearest, 2) if trial.hits else None,
            )
    return found


def _timing(batch: Batch) -> tuple[list[int], list[float], list[list[int]], list[float]]:
    """By trial: automated hits, the median delay, the delays' histogram, and `nearest_seconds`."""
    count, nexts = len(batch.trials), batch.nexts(batch.anchors)
    waits = batch.times[nexts] - batch.anchors
    followed = np.flatnonzero(waits <= batch.lag)
    delays, numbers = waits[followed], batch.owners[followed]
    origins = np.concatenate([follower.origins for follower, _ in batch.parts])[nexts[followed]]
    bins = np.minimum(delays * DELAY_BINS // batch.lag, DELAY_BINS - 1).astype(np.int64)
    histograms = np.bincount(numbers * DELAY_BINS + bins, minlength=count * DELAY_BINS)
    hits = np.bincount(numbers, minlength=count)
    return (
        np.bincount(numbers[origins == Origin.AUTOMATION], minlength=count).tolist(),
        medians(delays, hits),
        histograms.reshape(count, DELAY_BINS).tolist(),
        medians(_to_nearest_change(batch, followed), hits),
    )


def _to_nearest_change(batch: Batch, followed: Ints) -> Floats:
    """The seconds from each of these anchors to any change of B's entity, either way."""
    moments = batch.anchors[followed]
    ends = followed.searchsorted([part.stop for _, part in batch.parts]).tolist()
    before, after = [], []
    for (follower, _), start, end in zip(batch.parts, [0, *ends], ends, strict=False):
        places = follower.changes.searchsorted(moments[start:end])
        before.append(follower.changes[places - 1])
        after.append(follower.changes[places])
    return np.minimum(np.concatenate(after) - moments, moments - np.concatenate(before))


def _raw_count(trial: Trial) -> int:
    every_a = trial.series.times(trial.a, trial.start)
    countable = every_a[sees(trial.follower.seen, every_a, trial.lag)]
    return count_pairs(countable, trial.follower.times, trial.lag)
