"""A-then-B patterns: which event follows which, more often than chance explains.

An "anchor" is an A after a quiet gap, and a "hit" is an anchor that B followed within the lag.
"Surprise" is minus the natural logarithm of a p-value. The cycle is in this file.

model        What is stored of a pattern
lags         The delays that are tested, and the gap that makes an anchor
pair_counts  Running counts for all pairs
screening    Picks the pairs that are worth the exact test
trial        The exact test of one pair on one period
lifecycle    Validation and re-checks on later data
totals       A pattern's summed counts, and its sentence
ranking      The order of the list, with trivia and repeats marked
"""

from dataclasses import replace
from functools import partial

from ...history.absences import left_out
from ...model.clock import DAY, HOUR
from ...model.entities import EventType
from ...model.findings import NOTE, Kind, Observation, Subject, stable_id
from ...model.messages import Message
from ...model.spans import Spans
from ...scene import Scene
from .lags import lags
from .lifecycle import discovered, longest_window_seconds, reviewed
from .model import Mined, Outcome, Pattern, Purpose, Status, pattern_id
from .pair_counts import updated_counts
from .ranking import Ranked, ranked
from .screening import shortlist
from .totals import describe
from .trial import Trial

__all__ = ["Ranked", "Status", "cycle", "ranked"]

# With no new event, less time than this is the same data over again.
SAME_DATA_SECONDS = HOUR


def cycle(scene: Scene) -> None:
    """Judge the known patterns on the data that came since, and then look for new ones."""
    inputs = _inputs(scene)
    if _already_mined(scene, inputs):
        return
    ignored = left_out(scene.history, scene.now - longest_window_seconds(scene.settings))
    _review(scene, ignored)
    _announce(scene)

    pair_counts = updated_counts(scene, inputs, ignored)
    history = scene.history
    observed = (
        Spans.union(history.observed(key, pair_counts.start) for key in history.entities) - ignored
    )
    chosen = shortlist(scene, pair_counts, observed)
    for (a, b), its_lags in chosen.lags.items():
        # Bonferroni correction: alpha is shared among all the tests, screened out or not.
        _discover(scene, a, b, its_lags, scene.settings.alpha / chosen.tests, ignored)

    seconds = observed.clip(scene.now - scene.settings.discovery_days * DAY, scene.now).seconds
    scene.shelf(Mined)["last"] = Mined(scene.now, inputs, round(seconds / DAY, 1), chosen.tests)


def _inputs(scene: Scene) -> str:
    """Hash all that the result of mining depends on, apart from new events."""
    settings, history = scene.settings, scene.history
    return stable_id(
        (lags(settings), settings.discovery_days, settings.min_occurrences, settings.alpha),
        (settings.validation_hours, history.presence_keys, history.excluded, scene.clock.zone),
        [(key, history.first_seen(key)) for key in history.entities],
    )


def _already_mined(scene: Scene, inputs: str) -> bool:
    last = scene.shelf(Mined).get("last")
    if last is None or last.inputs != inputs or not 0 <= scene.now - last.at < SAME_DATA_SECONDS:
        return False
    history = scene.history
    return not any(
        (history.events(k, None, last.at).times > last.at).any() for k in history.entities
    )


def _review(scene: Scene, ignored: Spans) -> None:
    """Validate or re-check every variant of the patterns whose entities are still followed."""
    shelf = scene.shelf(Pattern)
    for name, pattern in list(shelf.items()):
        if not all(key in scene.history.entities for key in pattern.entities):
            continue
        scene.allow_stop()
        variants = tuple(
            reviewed(
                variant,
                scene.settings,
                scene.now,
                partial(Trial, scene, ignored, *pattern.event_types(variant), variant.lag_seconds),
            )
            for variant in pattern.variants
        )
        if variants != pattern.variants:
            shelf[name] = replace(pattern, variants=variants)


def _discover(
    scene: Scene, a: EventType, b: EventType, tried: list[float], threshold: float, ignored: Spans
) -> None:
    """Test a pair at each lag, and store the most surprising pass as a candidate."""
    shelf, name, words = scene.shelf(Pattern), pattern_id(a.key, b.key), (a.word, b.word)
    pattern = shelf.get(name) or Pattern((a.key, b.key), scene.now)
    before = next((row for row in pattern.variants if (row.word_a, row.word_b) == words), None)
    start = scene.now - scene.settings.discovery_days * DAY
    if before is not None:
        if before.status is not Status.UNCONFIRMED:
            return
        # It has to be found again on new data, or it would come straight back.
        start = max(start, before.windows[-1].end)
    scene.allow_stop()
    start = max(start, *(scene.history.first_seen(key) or start for key in pattern.entities))
    trials = (Trial(scene, ignored, a, b, lag, start) for lag in tried)
    if passed := [trial for trial in trials if trial.discovers(threshold)]:
        best = max(passed, key=lambda trial: trial.surprise)
        window = best.window(Purpose.DISCOVERY, Outcome.PASSED, threshold)
        others = (row for row in pattern.variants if row is not before)
        shelf[name] = replace(pattern, variants=(*others, discovered(words, window, before)))


def _announce(scene: Scene) -> None:
    """Tell of each new verdict once, unless it is trivial, a repeat or dismissed."""
    shelf = scene.shelf(Pattern)
    due = {row.id for row in shelf.values() if row.status not in (Status.CANDIDATE, row.announced)}
    for row in ranked(scene) if due else ():
        if (name := row.pattern.id) in due:
            if row.is_news and not scene.ledger.is_dismissed(name):
                scene.ledger.note(_observation(scene, row))
            shelf[name] = replace(row.pattern, announced=row.status)


def _observation(scene: Scene, row: Ranked) -> Observation:
    pattern, totals = row.pattern, row.totals
    a, b = pattern.event_types(totals.variant)
    return Observation(
        kind=Kind.PATTERN_CONFIRMED if row.status is Status.CONFIRMED else Kind.PATTERN_UNCONFIRMED,
        topic=f"pattern:{pattern.id}",
        subject=Subject(*a),
        detected_at=scene.now,
        message=Message.of("finding.pattern", claim=describe(pattern, totals)),
        evidence_level=totals.level,
        entities=pattern.entities,
        details={
            "pattern_id": pattern.id,
            "event_a": scene.event_id(a),
            "event_b": scene.event_id(b),
            "lag_window_seconds": totals.variant.lag_seconds,
            "was_confirmed": pattern.announced is Status.CONFIRMED,
            "note": NOTE,
        },
    )
