"""A-then-B patterns: which event follows which, more often than chance explains.

An "anchor" is an A after a quiet gap, and a "hit" is an anchor that B followed within the lag.
"Surprise" is minus the natural logarithm of a p-value. The cycle is in this file.

model        What is stored of a pattern
lags         The delays that are tested, and the gap that makes an anchor
pair_counts  Running counts for all pairs
screening    Picks the pairs that are worth the exact test
series       The events that a cycle's trials share
trial        One pair on one period: what is asked, and what came out
batch        Many trials in one array
nulls        What chance gives
testing      The exact test
following    The same test for other moments than an event's
evidence     What is stored of a trial
lifecycle    Validation and re-checks on later data
totals       A pattern's summed counts, and its sentence
ranking      The order of the list, with trivia and repeats marked
"""

from dataclasses import replace

from ...extract.taxonomy import is_context, source_of
from ...history.absences import left_out
from ...model.clock import DAY, HOUR, WEEK
from ...model.entities import EventType
from ...model.findings import NOTE, Kind, Observation, Subject, stable_id
from ...model.messages import Message
from ...model.spans import Spans
from ...scene import Scene
from . import testing
from .evidence import SMALLEST_P_VALUE, windows
from .following import Question, compare_with_chance
from .lags import MIN_DAYS, lags
from .lifecycle import (
    LONGEST_WINDOWS,
    STOPPED_P_VALUE,
    discovered,
    due_trials,
    longest_window_seconds,
    reviewed,
    verdict,
    with_window,
)
from .model import JudgedPeriod, Mined, Outcome, Pattern, Purpose, Status, pattern_id
from .pair_counts import updated_counts
from .ranking import GROUP_COMMAND_SECONDS, Ranked, Trivia, ranked
from .screening import Shortlist, shortlist
from .series import Series
from .testing import MIN_TIMES_CHANCE
from .totals import describe
from .trial import Trial

__all__ = [
    "GROUP_COMMAND_SECONDS",
    "LONGEST_WINDOWS",
    "MIN_DAYS",
    "MIN_TIMES_CHANCE",
    "SMALLEST_P_VALUE",
    "STOPPED_P_VALUE",
    "JudgedPeriod",
    "Outcome",
    "Pattern",
    "Purpose",
    "Question",
    "Ranked",
    "Status",
    "Trivia",
    "compare_with_chance",
    "cycle",
    "longest_window_seconds",
    "ranked",
    "with_window",
]

# With no new event, less time than this is the same data over again.
SAME_DATA_SECONDS = HOUR


def cycle(scene: Scene) -> None:
    """Judge the known patterns on the data that came since, and then look for new ones."""
    inputs = _inputs(scene)
    if _already_mined(scene, inputs):
        return
    earliest = scene.now - longest_window_seconds(scene.settings)
    ignored = left_out(scene.history, earliest)
    series = Series(scene, ignored, earliest)
    _reword(scene)
    _review(series)
    _announce(scene)

    pair_counts = updated_counts(scene, inputs, ignored)
    history = scene.history
    observed = (
        Spans.union(history.observed(key, pair_counts.start) for key in history.entities) - ignored
    )
    chosen = shortlist(scene, pair_counts, observed)
    _discover(series, chosen)

    seconds = observed.clip(scene.now - scene.settings.discovery_days * DAY, scene.now).seconds
    scene.shelf(Mined)["last"] = Mined(scene.now, inputs, round(seconds / DAY, 1), chosen.tests)


def _inputs(scene: Scene) -> str:
    """Hash all that the result of mining depends on, apart from new events."""
    settings, history = scene.settings, scene.history
    return stable_id(
        (lags(settings), settings.discovery_days, settings.min_occurrences, settings.alpha),
        (settings.validation_hours, history.presence_keys, history.excluded, scene.clock.zone),
        [(key, history.first_seen(key)) for key in history.entities_and_context],
    )


def _already_mined(scene: Scene, inputs: str) -> bool:
    last = scene.shelf(Mined).get("last")
    if last is None or last.inputs != inputs or not 0 <= scene.now - last.at < SAME_DATA_SECONDS:
        return False
    history = scene.history
    return not any(
        (history.events(k, None, last.at).times > last.at).any() for k in history.entities
    )


def _reword(scene: Scene) -> None:
    """Replace the words that an entity had formerly, so that its patterns are not found twice."""
    entities, shelf = scene.history.entities, scene.shelf(Pattern)
    former = {key: words for key, row in entities.items() if (words := source_of(row).formerly)}
    for name, pattern in list(shelf.items()) if former else ():
        a, b = (former.get(key, {}) for key in pattern.entities)
        if any(row.word_a in a or row.word_b in b for row in pattern.variants):
            variants = (
                replace(
                    row, word_a=a.get(row.word_a, row.word_a), word_b=b.get(row.word_b, row.word_b)
                )
                for row in pattern.variants
            )
            shelf[name] = replace(pattern, variants=tuple(variants))


def _review(series: Series) -> None:
    """Validate or re-check every variant of the patterns whose entities are still followed."""
    scene = series.scene
    shelf, followed = scene.shelf(Pattern), scene.history.entities_and_context
    last = scene.shelf(Mined).get("last")
    new_week = last is not None and last.at // WEEK < scene.now // WEEK
    due = []
    for name, pattern in shelf.items():
        scene.allow_stop()
        a, b = pattern.entities
        if a in followed and b in followed and (trials := due_trials(series, pattern, new_week)):
            due.append((name, pattern, trials))
    testing.run(scene, [trial for _, _, trials in due for trial in trials.values()])

    outcomes: dict[Trial, Outcome] = {}
    for _, pattern, trials in due:
        scene.allow_stop()
        for place, trial in trials.items():
            if outcome := verdict(pattern.variants[place], trial):
                outcomes[trial] = outcome
    # A failure is stored with what chance gave, which the first run did not get as far as.
    failed_early = [trial for trial in outcomes if not (trial.passed or trial.in_full)]
    for trial in failed_early:
        trial.in_full = True
    testing.run(scene, failed_early)

    evidence = windows(scene, outcomes)
    for name, pattern, trials in due:
        scene.allow_stop()
        if new := {place: evidence[trial] for place, trial in trials.items() if trial in evidence}:
            variants = tuple(
                reviewed(variant, new[place]) if place in new else variant
                for place, variant in enumerate(pattern.variants)
            )
            shelf[name] = replace(pattern, variants=variants)


def _discover(series: Series, chosen: Shortlist) -> None:
    """Test each pair at its lags, and store the most surprising pass as a candidate."""
    scene = series.scene
    earliest = scene.now - scene.settings.discovery_days * DAY
    history, shelf = scene.history, scene.shelf(Pattern)
    starts = {
        key: max(earliest, history.first_seen(key) or earliest)
        for key in history.entities_and_context
    }
    failed = {
        pattern.event_types(variant): variant
        for pattern in shelf.values()
        for variant in pattern.variants
        if variant.status is Status.UNCONFIRMED
    }
    trials = []
    for a, b, lag in chosen.pairs:
        scene.allow_stop()
        start = max(starts[a.key], starts[b.key])
        if before := failed.get((a, b)):
            # It has to be found again on new data, or it would come straight back.
            start = max(start, before.windows[-1].end)
        # Bonferroni correction: alpha is shared among all the tests, screened out or not.
        threshold = scene.settings.alpha / chosen.tests
        trials.append(Trial(series, Purpose.DISCOVERY, a, b, lag, start, threshold))
    testing.run(scene, trials)

    best: dict[tuple[EventType, EventType], Trial] = {}
    for trial in trials:
        if trial.passed:
            rival = best.setdefault((trial.a, trial.b), trial)
            # Of two lags that do equally well, the shorter is kept.
            if trial.surprise > rival.surprise + testing.ROUNDING:
                best[trial.a, trial.b] = trial
    evidence = windows(scene, dict.fromkeys(best.values(), Outcome.PASSED))
    for a, b in sorted(best):
        scene.allow_stop()
        name, before = pattern_id(a.key, b.key), failed.get((a, b))
        pattern = shelf.get(name) or Pattern((a.key, b.key), scene.now)
        others = (row for row in pattern.variants if row is not before)
        variant = discovered((a.word, b.word), evidence[best[a, b]], before)
        shelf[name] = replace(pattern, variants=(*others, variant))


def _announce(scene: Scene) -> None:
    """Tell of each new verdict once, unless it is trivial, a repeat or dismissed."""
    shelf = scene.shelf(Pattern)
    due = {
        row.entities: name
        for name, row in shelf.items()
        if row.status not in (Status.CANDIDATE, row.announced)
    }
    for row in ranked(scene) if due else ():
        if name := due.get(row.pattern.entities):
            scene.allow_stop()
            if row.is_news and not scene.ledger.is_dismissed(name):
                scene.ledger.note(_observation(scene, row))
            shelf[name] = replace(row.pattern, announced=row.status)


def _observation(scene: Scene, row: Ranked) -> Observation:
    pattern, totals = row.pattern, row.totals
    a, b = pattern.event_types(totals.variant)
    return Observation(
        kind=Kind.PATTERN_CONFIRMED if row.status is Status.CONFIRMED else Kind.PATTERN_UNCONFIRMED,
        topic=f"pattern:{pattern.id}",
        subject=Subject(*(b if is_context(scene.entity(a.key)) else a)),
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
