"""Reads what a question asks. Whatever is not grammar is left to name the thing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from .answer import CannotAnswer, Reason
from .lexicon import LASTING_VERBS, STATE_VERBS, VERBS
from .periods import PERIOD_MARK, Period
from .words import NAME_MARK, any_of, name_tokens, take, tokens

# Three times a long spoken question. Finding the period costs the square of the length.
MAX_QUESTION_CHARACTERS = 300


class Intent(Enum):
    CHANGES = auto()
    UNUSUAL = auto()
    USUAL = auto()
    ELAPSED = auto()
    DURATION = auto()
    COUNT = auto()
    TIME = auto()
    WHETHER = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    """Something that happened, such as "the back door last opened"."""

    nouns: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    order: str | None = None
    """`first` or `last`."""
    any_one: bool = False
    """Any thing of the kind will do: "any door"."""
    person: str | None = None
    """`anyone` or `speaker`, where the subject is only a pronoun."""
    located: bool = False
    """An area is given as a place: "the door in the hall"."""
    state: bool = False
    """It can be about a state that lasts, and not only about a change."""


@dataclass(frozen=True, slots=True)
class Question:
    intent: Intent
    clause: Clause
    period: Period | None = None
    anchor: Clause | None = None
    side: str = ""
    """`after`, `since` or `before` the anchor."""
    period_on_anchor: bool = False
    total: bool = False
    """It says "in total" or "ever"."""
    ongoing: bool = False
    """It says "has been"."""
    aspect: Intent | None = None
    """What a question about the usual asks for: a time, a count or a duration."""


_POLITE = (
    r"(?:(?:can|could|would|will) you (?:please )?)?(?:(?:tell|show|give|remind) (?:me|us)"
    r"|let (?:me|us) know|find out|look up|check|find|report|say)|(?:can|could|would) you"
    r"|do you (?:happen to )?(?:know|remember|recall)|(?:may|can|could) i (?:know|ask)"
    r"|i (?:would like|want|need) to know|i (?:wonder|was wondering|am wondering)|any idea"
    r"|please|kindly|thanks|thank you|hey|hi|hello|ok|okay|excuse me|for me|home rhythms"
)
_UNITS = r"(?:seconds|minutes|mins|hours)"
_TALLIES = (
    r"(?:times|occasions|openings|opens|closings|closures|runs|cycles|loads|washes|presses|rings"
    r"|outages|arrivals|departures|detections|activations|triggers|events)"
)
_INTENTS = {
    Intent.CHANGES: r"(?:what|anything|something|how)(?: (?:has|have|had|is|did))?(?= .*chang|"
    r" different| new)|(?:any )?changes",
    Intent.UNUSUAL: r"unusual|unusually|odd|strange|weird|abnormal|unexpected|anomal(?:y|ies|ous)"
    r"|deviations?|observations?|out of the ordinary",
    Intent.USUAL: r"usual|usually|normal|normally|typical|typically|generally|tends? to|used? to",
    Intent.ELAPSED: rf"how (?:long|much time|many (?:days|{_UNITS}))"
    r"(?: (?:has|have|is)(?: it)?(?: been| passed| elapsed)?)? (?:ago|since)|time since",
    Intent.DURATION: rf"how long|how much (?:total )?time|how much of the (?:time|day)"
    rf"|(?:how many|number of|total) {_UNITS}|(?:amount|length) of time|duration"
    r"|(?:total|overall|combined|cumulative)(?= (?:\S+ ){0,4}time\b)|time spent",
    Intent.COUNT: rf"how many(?= (?:\S+ )*{_TALLIES}\b)|how often|how frequently|count|tally"
    rf"|(?:number|total)(?= (?:\S+ )*{_TALLIES}\b)|^times",
    Intent.TIME: r"^when|when(?= (?:did|was|were|has|have|had|is|do|does|exactly)\b)|when$"
    r"|(?:what|which) (?:time|day|date|hour|point|moment)|(?:date and )?time(?= of| that| when)"
    r"|how (?:recently|early|late)|(?<=first )time|(?<=last )time|(?<=latest )time"
    r"|(?<=earliest )time|(?<=recent )time|^(?:the )?time|^[@,] when",
}
_PRESENT = r"(?:when|what time|how often|how long|how many times|how much \w+|days?) (?:do|does)"
_YES_NO = r"^(?:[@,] )*(?:did|was|were|has|have|had|any|anyone|whether|if|is it true)\b"
_ORDERS = {
    "first": r"(?:very )?first|earliest|initially|initial|next",
    "last": r"(?:very )?last|latest|most recent(?:ly)?|final(?:ly)?|previous(?:ly)?",
}
_ANCHOR = r"after|following|since|before|prior to|until"
_TOTAL = r"in total|in all|all in all|altogether|all together|overall|total|combined|ever|all told"
_FILLERS = (
    r"is it true|at all|at least once|even once|at (?:any|some) (?:point|time|moment|stage)"
    r"|anytime|sometime|on record|so far|to date|yet|already|exactly|actually|roughly|again"
    r"|did|do|does|was|were|is|are|has|have|had|be|been|being|get|gets|got|gotten|there|it|that"
    r"|the|my|our|of|for|in|at|to|during|what|whether|if|happen|happened|occur|occurred|take place"
    r"|recorded|logged|registered|events?|turn|turns|turned|turning|switched|powered|put"
    r"|use|used|using|become|became|by|[-,@]"
)
_FILLERS_BY_INTENT = {
    Intent.DURATION: r"time|left(?= (?:\S+ )*(?:open|on|off|unlocked|running))|(?:leave|keep|kept"
    r"|stay|stayed|remain|remained|stand|stood|sit|sat)(?= (?:\S+ )*(?:open|on|off|closed|shut"
    rf"|locked|unlocked|running|home|away|out))|spend|spent|take|took|lasted|all|up(?= )|{_UNITS}",
    Intent.COUNT: r"times|occasions|number|separate|all|many",
    Intent.TIME: r"time|when|right|just|immediately|then|occasion",
    Intent.ELAPSED: r"time",
}
_NEGATION = r"not|never|no|nobody|none|without|except|excluding|neither|nor|unless"
_VERB = re.compile(rf"(?<!\S){any_of(VERBS)}(?!\S)")
_VERB_WORDS = frozenset(phrase for phrase in VERBS if " " not in phrase)
_DATE_LEADS = frozenset({"in", "on", "of", "since", "during", "last", "this", "between", "from"})


def not_understood(why: str) -> CannotAnswer:
    return CannotAnswer(Reason.NOT_UNDERSTOOD, why)


def read_intent(text: str) -> tuple[Intent | None, str]:
    """What kind of answer is wanted, and the text without the words that say so."""
    for intent, pattern in _INTENTS.items():
        said, rest = take(pattern, text)
        if said:
            return intent, rest
        if intent is Intent.USUAL and take(_PRESENT, text)[0]:
            return intent, text
    return None, text


def plain_words(text: str, names: Iterable[str] = ()) -> list[str]:
    """The question's words without its politeness, those of these names marked."""
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise not_understood(f"a question can have {MAX_QUESTION_CHARACTERS} characters at most")
    marked = " ".join(_mark_names(tokens(text), names))
    return take(_POLITE, marked)[1].strip(" ,-").split()


def parse(words: list[str], period: Period | None) -> Question:
    """Read words from which the period has been taken."""
    text = " ".join(words)
    if negation := take(_NEGATION, take("or not", text)[1])[0]:
        raise not_understood(f'I cannot answer a question with "{negation}" in it')
    if take(r"how (?:long|soon|much time|many \w+) (?:after|before|until|between)", text)[0]:
        raise not_understood("I cannot tell the time between two events")
    text = take("or not", text)[1]
    elapsed, rest = take(_INTENTS[Intent.ELAPSED], text)
    text, side, anchor = _split_anchor(rest)
    intent, rest = (Intent.ELAPSED, text) if elapsed else read_intent(text)
    aspect = None
    if intent is Intent.USUAL:
        aspect, rest = read_intent(take("do|does", rest)[1])
    if intent is None:
        intent = _implied_intent(text)
    total, rest = take(_TOTAL, rest)
    if intent is Intent.DURATION and period:  # Here "last" is a verb: "did the rain last today".
        rest = take(r"last(?= @| for|$)", rest)[1]
    clause = _clause(rest, _FILLERS_BY_INTENT.get(aspect or intent))
    if clause.order and intent in (Intent.COUNT, Intent.WHETHER):
        raise not_understood(f'I cannot tell what "{clause.order}" refers to')
    if early_or_late := take("how early|how late", text)[0]:
        clause = replace(clause, order="first" if "early" in early_or_late else "last")
    return Question(
        intent,
        clause,
        period,
        _clause(anchor, "time|when") if side else None,
        side,
        period_on_anchor=PERIOD_MARK in anchor,
        total=bool(total or take("total|overall|combined|cumulative", text)[0]),
        ongoing=bool(re.search(r"\b(?:has|have) .*\bbeen\b", text)),
        aspect=aspect,
    )


def _implied_intent(text: str) -> Intent:
    if re.search(_YES_NO, text):
        return Intent.WHETHER
    if take("when|" + "|".join(_ORDERS.values()), text)[0]:
        return Intent.TIME
    if take(_TALLIES, text)[0] and not take("how|which|who|why|what", text)[0]:
        return Intent.COUNT
    raise not_understood(
        "I can tell when, how often, how long and whether something happened, "
        "what is usual or was unusual, and what has changed"
    )


def _split_anchor(text: str) -> tuple[str, str, str]:
    """The main clause, the side of the anchor, and the anchor, which may come first."""
    found = re.search(rf"(?<!\S)({_ANCHOR}) ", text)
    if found is None:
        return text, "", ""
    main, anchor = text[: found.start()], text[found.end() :]
    side = {"following": "after", "prior to": "before", "until": "before"}.get(found[1], found[1])
    if not main.strip("@, "):
        border = re.search(r" , | (?=(?:at )?(?:when|what|how|did) )", anchor)
        if border is None:
            raise not_understood("I cannot tell where the question itself begins")
        main, anchor = main + anchor[border.end() :], anchor[: border.start()]
    return main.strip(), side, anchor


def _clause(text: str, fillers: str | None) -> Clause:
    orders = []
    for order, pattern in _ORDERS.items():
        said, text = take(rf"(?:for the )?(?:{pattern})", text)
        orders += [order] if said else []
    if len(orders) > 1:
        raise not_understood("I can tell the first time or the last, but not both at once")
    copula = take("was|were|been", text)[0] and not take("turned|switched|powered|put", text)[0]
    if fillers:
        text = take(fillers, text)[1]
    text = take(r"(?:switch|power)(?= (?:\S+ )*(?:on|off)\b)|in use", text)[1]
    verbs = _VERB.findall(text)
    if len(verbs) > 1 and "on" in verbs and not {*verbs} & {*LASTING_VERBS, "motion", "lock"}:
        verbs.remove("on")  # A preposition after all: "opened on the last occasion".
    text = " ".join(_VERB.sub(" ", text).split())
    located = take(r"(?:in|at|inside) (?:the|my|our) \S+|in _\S+", text)[0]
    anyone, text = take("anyone|anybody|someone|somebody", text)
    speaker, text = take("i|we|you", text)
    text = take(_FILLERS, text)[1]
    any_one, text = take("any|an?|some|inside", text)
    return Clause(
        nouns=tuple(word.removeprefix(NAME_MARK) for word in text.split()),
        verbs=tuple(verbs),
        order=orders[0] if orders else None,
        any_one=bool(any_one),
        person="anyone" if anyone else "speaker" if speaker else None,
        located=bool(located),
        state=all(verb in LASTING_VERBS or (copula and verb in STATE_VERBS) for verb in verbs)
        and bool(verbs or (copula and anyone)),
    )


def _mark_names(words: list[str], names: Iterable[str]) -> list[str]:
    """Mark each pair of words that is part of a name, and each name of one word."""
    pairs: set[tuple[str, ...]] = set()
    for name in names:
        parts = name_tokens(name)
        pairs.update(pairwise(parts) if parts[1:] else [parts])
    marked = list(words)
    for index, word in enumerate(words):
        before, after = ["", *words][index], [*words, ""][index + 1]
        paired = {(before, word), (word, after)} & pairs
        # Someone may be called June, and "in June" is still the month.
        alone = (word,) in pairs and before not in _DATE_LEADS and not _has_digit(before + after)
        if (paired or alone) and word not in _VERB_WORDS and not re.fullmatch(_FILLERS, word):
            marked[index] = NAME_MARK + word
    return marked


def _has_digit(text: str) -> bool:
    return any(letter.isdigit() for letter in text)
