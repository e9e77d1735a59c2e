"""Works out the answer to a typed query.

when         The plain period that a query's `When` means
away         When the whole household was away
comparisons  More, less or the same, for any subject
events       Picks the answer about events or states
event_query  When, how many times, whether and how long, minding the time that was not observed
event_log    The stored events behind them, and their evidence
states       How something is now or was at a moment, and since when
stretches    How long a state lasted one time
overnight    What was left open or on through a night
several      Which of several things, or whether all
averages     The figure of an average day, and the weeks that it is taken from
readings     The numbers of sensors and meters, and which has the lowest or highest
levels       What a sensor read: at a moment, on average, at its lowest and highest
usage        What a meter showed, and how much was used
counters     What was counted by each moment, on through resets and glitches
sensor_query One sensor in one period: its gaps, sentences and evidence
series       The stored readings and the statistics behind them
daily_life/  Nights, outings, movement and who came in
summary      What happened
scope        The home, an area or some things, and what may be told of them
findings     The facts and observations within a scope
usual        What is usual
routines     What a routine's events say where its facts do not
changes      What has changed
recorded     What the user recorded
unusual      Whether anything was unusual
gaps         How much time may go unobserved, and what an answer says of it
wording      Days, moments, periods and lists as messages
"""

from dataclasses import replace

from ....model.clock import DAY, HOUR
from ....scene import Scene
from ..answer import Answer
from ..query import DailyLife, Figure, Place, Query, Readings, Recorded
from .changes import answer_changes
from .comparisons import SUMS, compare
from .daily_life import answer_daily_life
from .daily_life.asking import of_one_day
from .events import answer_events
from .readings import answer_readings, is_usual_draw
from .recorded import answer_recorded
from .scope import scope_of
from .summary import answer_summary
from .unusual import answer_unusual
from .usual import answer_usual
from .when import resolve


def evaluate(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """The answer, which rests only on the entities with `allowed` keys. Raises `CannotAnswer`."""
    if query.versus:
        return compare(scene, query, allowed, _answer)
    resolved = resolve(scene, query, allowed)
    query = replace(query, when=resolved.when)
    period = query.when.period
    if period and period.end - period.start <= DAY + HOUR and not query.when.weekdays:
        if isinstance(query.what, DailyLife):
            query = of_one_day(query.what.measure, query)
        elif query.figure in SUMS:
            query = replace(query, per_day=False)
    return resolved.named_in(_answer(scene, query, allowed))


def _answer(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """Hands a query with a plain period to the function for its subject."""
    what, figure, period = query.what, query.figure, query.when.period
    if isinstance(what, Recorded):
        return answer_recorded(scene, query, allowed)
    if figure is Figure.SUMMARY:
        return answer_summary(scene, query, allowed)
    if isinstance(what, DailyLife):
        return answer_daily_life(scene, query, allowed)
    if figure is Figure.UNUSUAL:
        return answer_unusual(scope_of(scene, what, allowed), period)
    if figure is Figure.CHANGES:
        return answer_changes(scope_of(scene, what, allowed), period)
    if isinstance(what, Readings) and not is_usual_draw(scene, query):
        return answer_readings(scene, query, allowed)
    # A place's usual hours are learned for the whole week, so its movement must tell some days'.
    by_weekday = isinstance(what, Place) and not what.keys and query.when.weekdays
    if figure is Figure.USUAL and not (query.per_day or by_weekday):
        return answer_usual(scope_of(scene, what, allowed), query)
    if isinstance(what, Place):
        return answer_daily_life(scene, query, allowed)
    return answer_events(scene, query, allowed)
