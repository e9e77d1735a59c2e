"""Sentence templates, in Assist's syntax, for the questions that are plainly about this home.

A sentence trigger goes before every intent and every other agent, and cannot hand a sentence back.
So each template is in the past tense or asks for a habit, and holds a thing of the home and a verb.
"""

import re
from collections.abc import Iterable

from .dates import MONTHS, WEEKDAYS
from .lexicon import VERBS, spoken_forms

_KINDS = "(door|window|light|lamp|blind|fan)[s]"
_POLITE = "[please |(can|could) you [please] tell me |tell me |do you know ]"
_ASKS = (
    "(when|[at] what time|how often|how many times|[for] how long|how long ago|how much [time"
    "|power])"
)
_PAST = f"([{_ASKS}] (did|was|were|has)|{_ASKS} (have|does|do))"
_LAST_TIME = "(when|what)( was| is|'s) the (last|first) time [that]"
_ADVERBS = (
    "[been |get ][last |first |ever |usually |normally |typically |use to |most recently ]"
    "[been |get |left |stay ][turn[ed] |switch[ed] ]"
)
_SOMEONE = "(anyone|anybody|someone|somebody|i|we)"
_AT_HOME = "(at home|in the house|around the house|here)"
_UNUSUAL = "(was|has|did) [there] [been] anything [been] (unusual|odd|strange) [happen[ed]]"
_CHANGED = "(what( has|'s|) changed|has anything changed)"


def sentence_templates(names: Iterable[str], areas: Iterable[str]) -> list[str]:
    """Templates for a home whose exposed things and their areas have these names."""
    things, places = _choice(names), _choice(areas)
    if not things:
        return []
    place = f"in [the] {places or 'house'}"
    kinds = f"[{places} ]{_KINDS}" if places else _KINDS
    thing = f"[the |my |our |any |a ]({things}|{kinds}) [{place}]"
    verb = _either([*VERBS, "used", "use", "flushed"])
    day = _either(WEEKDAYS)
    period = (
        f"(today|yesterday [morning|afternoon|evening]|overnight|[on |last ]{day}"
        f"|(this|last) (morning|night|week|weekend|month|year)|[in |last ]{_either(MONTHS)}"
        "|[in |over ](the|last) (spring|summer|autumn|fall|winter|weekend))"
    )
    after_someone = f"({_PAST}|{_LAST_TIME}) {_SOMEONE} {_ADVERBS}({verb}|turn|switch)"
    usual = "what (is|was) the (usual|typical|normal) (time|draw|power) (of|for)"
    # The things stand in few templates, since Assist parses them on the event loop.
    return [
        _POLITE + template
        for template in (
            f"({_PAST}|{_LAST_TIME}) {thing} [was |were ]{_ADVERBS}({verb}|draw) [{{rest}}]",
            # Without a word that looks back, "tell me when the door opens" is a request for later.
            f"({_ASKS}|if|whether|how long since) {thing} (last|first|was|were) {{rest}}",
            f"({after_someone}|{usual}|{_UNUSUAL} (with|about)) {thing} [{{rest}}]",
            f"{_PAST} [there] [last |been ][any ](motion|movement) [last] [detected] [{place}] "
            f"[{period}]",
            f"{_PAST} {_SOMEONE} {_ADVERBS}([at |come |get ]home|{place}) [{period}]",
            f"{_UNUSUAL} [{_AT_HOME}|{place}] [{period}]",
            f"{_CHANGED} (({_AT_HOME}|{place}) [since {period}]|since {period})",
        )
    ]


def _choice(names: Iterable[str]) -> str:
    """Any of these names. All but letters and digits go, so that a name is never syntax."""
    plain = (re.sub(r"[^\w']|_", " ", name) for name in names)
    return _either({form.strip("'") for name in plain for form in spoken_forms(name)} - {""})


def _either(phrases: Iterable[str]) -> str:
    joined = "|".join(sorted(phrases))
    return joined and f"({joined})"
