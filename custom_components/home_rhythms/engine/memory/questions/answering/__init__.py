"""Works out the answer to a typed query.

when         The plain period that a query's `When` means
events       When, how many times, whether and how long
event_query  Each of those for one period, minding the time that was not observed
event_log    The stored events behind them, and their evidence
averages     How often and how long, usually
facts        What is usual, what has changed, and what the user recorded
unusual      Whether anything was unusual
wording      Days, moments and periods as messages
"""

from dataclasses import replace

from ....scene import Scene
from ..answer import Answer, cannot_answer
from ..query import Events, Query
from .events import answer_events
from .when import resolve


def evaluate(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """The answer, which rests only on the entities with `allowed` keys. Raises `CannotAnswer`."""
    resolved = resolve(scene, query, allowed)
    return resolved.named_in(_answer(scene, replace(query, when=resolved.when), allowed))


def _answer(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """Hands a query with a plain period to the function for its subject."""
    if isinstance(query.what, Events):
        return answer_events(scene, query, allowed)
    raise cannot_answer("answer.not_understood.no_such_figure")
