"""Sequences: routines of three or more steps, folded from confirmed patterns. The cycle is here.

model        What is stored of a sequence
occurrences  When a chain of steps began, and when it was finished
steps        Which events can be steps
growing      Chains, grown from each event
timing       The hours at which a routine gathers, and its usual times
repeats      When two chains tell the same routine
testing      Each step against chance
discovery    The chains that a period shows
lifecycle    Validation and re-checks on later data
shortening   A routine goes on without a step that was given up
identity     Ids that outlast a change of steps, and learning anew
"""

from dataclasses import fields, replace

from ...history.absences import left_out
from ...identity import KEPT_SECONDS
from ...model.clock import DAY, HOUR, WEEK
from ...model.spans import Spans
from ...scene import Scene
from ..patterns import LONGEST_WINDOWS, Outcome, Pattern, Purpose, Status
from .discovery import discover
from .growing import LONGEST_GAP_SECONDS
from .identity import ids_for, remember_steps
from .lifecycle import due_since, reviewed, window, with_timing
from .model import Chain, Revision, Searched, Sequence, SequenceName, Step, Window
from .occurrences import Occurrences, completions, occurrences, reach
from .repeats import Found, share_steps
from .shortening import shortened
from .steps import Events
from .testing import tested

__all__ = [
    "LONGEST_GAP_SECONDS",
    "Chain",
    "Occurrences",
    "Sequence",
    "SequenceName",
    "Step",
    "Window",
    "completions",
    "cycle",
    "occurrences",
    "reach",
]

# Routines change slowly, and a search costs far more than a check.
SEARCH_EVERY_SECONDS = WEEK
# A first search in a long history leaves this much of it to confirm what it finds.
HELD_BACK_SECONDS = 10 * DAY
# Other steps must account for this many times as much, or a routine would change at each search.
WORTH_REVISING = 1.15


def cycle(scene: Scene) -> None:
    """Judge the known sequences on the data that came since, and weekly look for new ones."""
    _drop_outdated(scene)
    last = scene.shelf(Searched).get("last")
    if last is None and _has_links(scene, scene.now - HELD_BACK_SECONDS):
        _search(scene, scene.now - HELD_BACK_SECONDS)
    _review(scene)
    due = last is None or not 0 <= scene.now - last.at < SEARCH_EVERY_SECONDS - HOUR
    if due and _has_links(scene, scene.now):
        _search(scene, scene.now)
    if searched := scene.shelf(Searched).get("last"):
        keys = tuple(sorted({k for row in scene.shelf(Sequence).values() for k in row.entities}))
        scene.shelf(Searched).keep_only({"last": replace(searched, entities=keys)})
    remember_steps(scene)


def _has_links(scene: Scene, by: float) -> bool:
    """Whether the two patterns that the shortest chain needs had been confirmed by a moment."""
    confirmed = (pattern.confirmed_at for pattern in scene.shelf(Pattern).values())
    return sum(at is not None and at <= by for at in confirmed) >= 2


def _ignored(scene: Scene) -> Spans:
    days = LONGEST_WINDOWS * scene.settings.discovery_days
    return left_out(scene.history, scene.now - days * DAY)


def _drop_outdated(scene: Scene) -> None:
    """Drop what has a step that is no longer followed, and what failed long ago."""
    shelf, revisions = scene.shelf(Sequence), scene.shelf(Revision)
    followed = scene.history.entities
    for name, row in list(shelf.items()):
        failed = row.status is Status.UNCONFIRMED and name not in scene.shelf(SequenceName)
        if not followed.keys() >= {*row.entities}:
            del shelf[name]
            scene.shelf(Searched).clear()
        elif failed and scene.now - row.windows[-1].end > KEPT_SECONDS:
            del shelf[name]
    for name, row in list(revisions.items()):
        if name not in shelf or not followed.keys() >= {*row.entities}:
            del revisions[name]


def _review(scene: Scene) -> None:
    """Judge what is due. A revision takes over once it is confirmed, or its sequence has failed."""
    shelf, revisions = scene.shelf(Sequence), scene.shelf(Revision)
    rows = [*shelf.values(), *revisions.values()]
    due = [(row, start) for row in rows if (start := due_since(scene, row)) is not None]
    if not due:
        return
    ignored = _ignored(scene)
    results = tested(scene, ignored, [(row.chain, at) for row, at in due], scene.now)
    candidates = sum(row.status is Status.CANDIDATE for row in rows)
    for (row, start), result in zip(due, results, strict=True):
        if isinstance(row, Revision):
            revisions[row.id] = reviewed(scene, row, start, result, candidates)
        else:
            judged = reviewed(scene, row, start, result, candidates)
            shelf[row.id] = shortened(scene, ignored, judged) or judged
    for name, revision in list(revisions.items()):
        if revision.status is Status.UNCONFIRMED or name not in shelf:
            del revisions[name]
        elif revision.status is Status.CONFIRMED or shelf[name].status is Status.UNCONFIRMED:
            del revisions[name]
            _put(scene, Sequence(**{f.name: getattr(revision, f.name) for f in fields(Sequence)}))


def _put(scene: Scene, new: Sequence) -> None:
    """Store a sequence, in the place of any with its id and of those that it supersedes."""
    shelf = scene.shelf(Sequence)
    if old := shelf.get(new.id):
        confirmed_at = old.confirmed_at or new.confirmed_at
        new = replace(new, discovered_at=old.discovered_at, confirmed_at=confirmed_at)
    for name, row in list(shelf.items()):
        if name != new.id and (name in new.supersedes or share_steps(scene, row.chain, new.chain)):
            del shelf[name]
    shelf[new.id] = replace(new, supersedes=())


def _search(scene: Scene, end: float) -> None:
    """Store each chain of the discovery window until `end` as a candidate, or as a revision."""
    ignored = _ignored(scene)
    events = Events(scene, end - scene.settings.discovery_days * DAY, end, ignored)
    found, threshold = discover(events, ignored)
    shelf, revisions = scene.shelf(Sequence), scene.shelf(Revision)
    known = {name: Found(events, row.chain) for name, row in shelf.items()}
    fresh, least = [], scene.settings.min_occurrences
    for row, result in found:
        period = events.start, end
        first = window(
            scene, row.chain, Purpose.DISCOVERY, Outcome.PASSED, period, result, threshold
        )
        new = Sequence("", row.chain, tuple(sorted(row.keys)), Status.CANDIDATE, (first,), end)
        new = with_timing(scene, new, *period)
        if not (alike := [n for n, other in known.items() if n in shelf and row.repeats(other)]):
            fresh.append(new)
            continue
        name = max(alike, key=lambda n: (n in scene.shelf(SequenceName), known[n].merit))
        new = replace(new, id=name, supersedes=tuple(alike))
        statuses = {shelf[n].status for n in alike}
        rivals = [known[n] for n in alike if shelf[n].status is not Status.UNCONFIRMED]
        rivals += [Found(events, revisions[n].chain) for n in alike if n in revisions]
        if rivals and row.merit <= WORTH_REVISING * max(rival.merit for rival in rivals):
            continue
        if Status.CONFIRMED in statuses:
            revisions[name] = Revision(**{f.name: getattr(new, f.name) for f in fields(new)})
        # One that failed has to show itself again since, or it would come straight back.
        elif rivals or (row.times[:, 0] > shelf[name].windows[-1].start).sum() >= least:
            _put(scene, new)
            known[name] = row
    for new, name in zip(fresh, ids_for(scene, [row.chain for row in fresh]), strict=True):
        _put(scene, replace(new, id=name))
    scene.shelf(Searched)["last"] = Searched(end)
