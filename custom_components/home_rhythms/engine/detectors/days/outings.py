"""When the home was empty: by the residents' phones, and by the outer doors where those fail."""

from dataclasses import dataclass

import numpy as np

from ...history.signs_of_life import Role
from ...model.clock import DAY, HOUR, MINUTE
from ...model.spans import NEVER, Spans
from ...scene import Scene
from .plan import Parts
from .signs import Signs

# Anything shorter is the bins or the washing line.
SHORTEST_SECONDS = 15 * MINUTE
# Coming back for the keys does not make it two outings.
RETURN_SECONDS = 5 * MINUTE
# Sensors may fire this close to the door's use: a twentieth of the absence, within these limits.
MARGIN_SHARE, MARGIN_SECONDS = 1 / 20, (MINUTE, 3 * MINUTE)
# Whoever leaves or comes back sets off the hall's sensor this close to the door's.
DOORWAY_SECONDS = 20
# Sun or a draught can set off this many sensors, each alone, for this share of an absence.
STRAY_SENSORS, STRAY_SHARE, STRAY_SECONDS = 2, 0.1, 2 * MINUTE
# Nobody at home keeps to one room for this long, so a longer absence bears this share.
LONG_SECONDS, LONG_STRAY_SHARE = 4 * HOUR, 0.25
# The sensors must have been able to see this share of it.
WATCHED_SHARE = 0.9
# With fewer sensors indoors, one that fires is all that someone at home would show.
STRAYS_FROM_SENSORS = 4
# With signs in this share of its hours, an absence of the phones left someone at home.
LIVED_IN_SHARE = 1 / 3


@dataclass(frozen=True, slots=True)
class Absences:
    """When the home was empty."""

    spans: Spans
    by_phones: Spans
    """The time in which the phones could tell, so that no door is needed."""
    open_since: float
    """The door's use after which nothing has moved, or infinity. A return makes it an outing."""
    phones_suffice: bool
    """Whether everyone who lives here has a phone that is followed, as far as can be told."""


def find_absences(
    scene: Scene,
    parts: Parts,
    signs: Signs,
    stays: tuple[Spans, Spans],
    watched: Spans,
    period: tuple[float, float],
) -> Absences:
    """The absences in a period, given its signs, and when the sensors indoors could see.

    `stays` has the time in which someone was in view of a presence sensor, and that in bed.
    """
    history, arrivals = scene.history, signs.part(signs.arrives)
    home, away = NEVER, NEVER
    phones, needed = history.presence_keys, 1 if scene.settings.away_entity else history.residents
    if has_phones := 0 < needed <= len(phones):
        home, away = history.presence(*period)
        if 1 < needed == len(phones):
            # Someone whose phone cannot tell may be at home.
            for key in phones:
                away &= history.observed(key, *period)
        # A restart, in which nobody's whereabouts are known, does not end an outing.
        away = away.bridged(HOUR) - home
    lived_in = Spans.of(span for span in away if _is_lived_in(scene, arrivals, *span))
    by_phones = (home | away) - lived_in
    by_doors, open_since = NEVER, np.inf
    if parts.outer_doors and parts.knows_nights and parts.sees_indoors:
        by_doors, open_since = _by_doors(scene, parts, arrivals, watched, period[1])
        sittings, in_bed = stays
        someone = home | sittings
        shown_in = someone.seconds_between(by_doors.starts, by_doors.ends)
        is_out = shown_in < (by_doors.ends - by_doors.starts) / 2
        # A dog may have the bed for some of an outing, but not for a night's worth of it.
        is_out &= in_bed.seconds_between(by_doors.starts, by_doors.ends) < LONG_SECONDS
        by_doors = Spans(by_doors.starts[is_out], by_doors.ends[is_out])
    if by_phones.includes(period[1]):
        open_since = np.inf
    found = ((away - lived_in) | (by_doors - by_phones)).bridged(RETURN_SECONDS)
    long = found.ends - found.starts >= SHORTEST_SECONDS
    spans = Spans(found.starts[long], found.ends[long])
    return Absences(spans, by_phones, open_since, has_phones and not lived_in)


def _is_lived_in(scene: Scene, signs: Signs, start: float, end: float) -> bool:
    """Whether someone was at home while the phones were away. A pet opens no doors."""
    within = signs.between(start + SHORTEST_SECONDS, end - SHORTEST_SECONDS)
    if end - start < DAY:
        roles = scene.history.life_sensors
        within = within.part(within.are_of([k for k in roles if roles[k] is Role.CONTACT]))
    hours = len(np.unique((within.times - start) // HOUR))
    return hours > max(1, LIVED_IN_SHARE * (end - start) / HOUR)


def _by_doors(
    scene: Scene, parts: Parts, signs: Signs, watched: Spans, until: float
) -> tuple[Spans, float]:
    """The stillnesses from one use of an outer door to the next, and the start of an open one."""
    is_door = signs.are_of(parts.outer_doors)
    uses, indoors = signs.times[is_door], signs.part(~is_door)
    if not len(uses):
        return NEVER, np.inf
    left, back = uses, np.append(uses[1:], until)
    seen = watched.seconds_between(left, back)
    possible = (back - left >= SHORTEST_SECONDS) & (seen >= WATCHED_SHARE * (back - left))
    found = [
        (start, end)
        for start, end in zip(left[possible].tolist(), back[possible].tolist(), strict=True)
        if _is_empty(scene, parts, indoors, start, end)
    ]
    open_since = found.pop()[0] if found and found[-1][1] == until else np.inf
    return Spans.of(found), open_since


def _is_empty(scene: Scene, parts: Parts, indoors: Signs, left: float, back: float) -> bool:
    """Whether the sensors indoors say that nobody was in between two uses of a door."""
    history = scene.history
    margin = min(max(MARGIN_SHARE * (back - left), MARGIN_SECONDS[0]), MARGIN_SECONDS[1])
    strays = indoors.between(left + margin, back - margin)
    if len(strays.times):
        covered = STRAY_SECONDS + np.minimum(np.diff(strays.times), STRAY_SECONDS).sum()
        # The margin is no excuse then: someone may have walked from the door to a seat, and back.
        strays = indoors.between(left + DOORWAY_SECONDS, back - DOORWAY_SECONDS)
        has_few = len(history.life_sensors) < STRAYS_FROM_SENSORS
        share = LONG_STRAY_SHARE if back - left >= LONG_SECONDS else STRAY_SHARE
        if has_few or covered > share * (back - left) or _show_a_walk(strays):
            return False
    # A night at home can be as still as this, but for the bedroom and the way to the toilet.
    is_overnight = scene.clock.day(left - 3 * HOUR) != scene.clock.day(back - 3 * HOUR)
    upstairs = {*parts.bedroom, *parts.bathroom, *parts.way_to_bed} - {*parts.beds}
    if is_overnight and back - left < DAY and strays.are_of(upstairs).any():
        return False
    # Locking up and going straight to bed.
    after = indoors.between(left, left + margin).keys
    return not (is_overnight and len(after) and after[-1] in parts.bedroom)


def _show_a_walk(signs: Signs) -> bool:
    """Whether many sensors fired, or one straight after another."""
    follows = (np.diff(signs.keys) != 0) & (np.diff(signs.times) < STRAY_SECONDS)
    return bool(follows.any()) or len(np.unique(signs.keys)) > STRAY_SENSORS
