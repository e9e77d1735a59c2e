"""Reads what a question asks. Whatever is not grammar is left to name the thing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from ..answer import cannot_answer
from ..query import Period
from .dates import WEEKDAYS
from .intents import (
    FILLERS,
    NEGATION,
    ORDERS,
    OWN_FILLERS,
    POLITE,
    TOTAL,
    Intent,
    implied_intent,
    take_intent,
)
from .lexicon import LASTING_VERBS, SENSING_VERBS, STATE_VERBS, VERBS
from .periods import PARTS_OF_DAY, PERIOD_MARK
from .tokens import NAME_MARK, any_of, name_tokens, take, tokens

# Three times a long spoken question. It bounds the search for the period.
MAX_QUESTION_CHARACTERS = 300

_ANCHOR = r"after|following|subsequent to|once(?= the| _)|since|before|prior to|until"
_SIDES = {"since": "since", "before": "before", "prior to": "before", "until": "before"}
_QUESTION_WORDS = r"(?:(?:at )?(?:when|what time)|[@, ])*"
_QUESTION_BEGINS = r"(?:(?:at )?(?:when|what|how)|did) "
_LOOK_LIKE_VERBS = (
    r"(?:switch|power)(?= (?:\S+ )*(?:on|off)\b)|in use|on record|(?:see|saw) any use|end(?:ed)? up"
)
_THROUGHOUT = r"(?:all|whole|entire)(?: day| the time| time)?(?: long| of)?(?= @|$)|throughout"
_VERB = re.compile(rf"(?<!\S){any_of(VERBS)}(?!\S)")
_DAYS_OF_WEEK: dict[str, tuple[int, ...]] = {
    name: (number,) for number, name in enumerate(WEEKDAYS)
} | {
    "(?:week ?day|work ?day|working day)": (0, 1, 2, 3, 4),
    "weekend": (5, 6),
}
_DATE_LEADS = frozenset({"in", "on", "of", "since", "during", "last", "this", "between", "from"})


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
    """All that a question asks, with its entities still as words."""

    intent: Intent
    clause: Clause
    period: Period | None = None
    anchor: Clause | None = None
    """Another event that bounds the period: "after the door opened"."""
    side: str = ""
    """`after`, `since` or `before` the anchor."""
    period_on_anchor: bool = False
    """The period was said inside the anchor's clause."""
    total: bool = False
    """It says "in total" or "ever"."""
    ongoing: bool = False
    """It says "has been"."""
    throughout: bool = False
    """It asks whether a state held all the time."""
    former: bool = False
    """It says "used to"."""
    draw: bool = False
    """It asks what something usually draws."""
    aspect: Intent | None = None
    """What a question about the usual asks for: a time, a count or a duration."""
    weekdays: tuple[int, ...] = ()
    """The days of the week that a question about the usual is limited to."""
    hours: tuple[int, int] | None = None
    """Likewise, the part of the day."""


def plain_words(text: str, names: Iterable[str] = ()) -> list[str]:
    """The question's words without its politeness, those of these names marked."""
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise cannot_answer("answer.not_understood.too_long", most=MAX_QUESTION_CHARACTERS)
    marked = " ".join(_mark_names(tokens(text), names)).strip(" ,-")
    plain = take(rf"{POLITE}|or not|yes (?:or )?no|true or false|, (?:right|correct)$", marked)[1]
    return plain.strip(" ,-").split()


def take_recurring(words: list[str]) -> tuple[tuple[int, ...], tuple[int, int] | None, list[str]]:
    """The weekdays and hours that a question about the usual is limited to, and its other words.

    In such a question, "on Mondays" and "in the morning" are no period.
    """
    text = " ".join(words)
    if take_intent(text)[0] is not Intent.USUAL:
        return (), None, words
    weekdays: set[int] = set()
    for name, numbers in _DAYS_OF_WEEK.items():
        said, text = take(
            rf"(?:and )?(?:(?:(?:on|at|during) )?(?:the )?{name}s|(?:on|at|during|every|each)"
            rf"(?: a| the)? {name}(?! \d| the| last))",
            text,
        )
        weekdays.update(numbers if said else ())
    part = "|".join(PARTS_OF_DAY)
    lead = "(?:(?:in the|at) )?" if weekdays else "(?:in the|at|every|each) "
    said, text = take(rf"{lead}(?:{part})s?", text)
    hours = PARTS_OF_DAY[said.split()[-1].removesuffix("s")] if said else None
    return tuple(sorted(weekdays)), hours, text.split()


def parse(words: list[str], period: Period | None) -> Question:
    """Read words from which the period has been taken."""
    text = " ".join(words)
    if negation := take(NEGATION, text)[0]:
        raise cannot_answer("answer.not_understood.negation", said=negation)
    if take(r"how (?:long|soon|much time|many \w+) (?:after|before|until|between)", text)[0]:
        raise cannot_answer("answer.not_understood.time_between")
    intent, text = take_intent(text, Intent.ELAPSED)  # Its "since" is no anchor.
    text, side, anchor = _split_anchor(text)
    intent, rest = (intent, text) if intent else take_intent(text)
    aspect = draw = None
    if intent is Intent.USUAL:
        draw, rest = take(r"(?:power )?(?:draws?|consumes?|consumption|watts|wattage)|power", rest)
        aspect, rest = take_intent(
            take(r"do|does|(?:a|per|each|every) (?:day|week)|daily", rest)[1]
        )
    intent = intent or implied_intent(text)
    rest = take(TOTAL, rest)[1]
    if Intent.DURATION in (intent, aspect) and (period or aspect):
        rest = take(r"last(?= @| for|$)", rest)[1]  # Here it is a verb: "did the rain last today".
    throughout = None
    if intent is Intent.WHETHER and period:
        throughout, rest = take(_THROUGHOUT, take("at all", rest)[1])
    rest = take(OWN_FILLERS[intent], rest)[1] if aspect else rest
    clause = _clause(rest, OWN_FILLERS.get(aspect or intent))
    if throughout and not clause.state:
        raise cannot_answer("answer.not_understood.needs_state", said=throughout)
    if clause.order and intent in (Intent.COUNT, Intent.WHETHER):
        raise cannot_answer("answer.not_understood.no_referent", said=clause.order)
    if not side and take("next", text)[0]:
        raise cannot_answer("answer.not_understood.no_referent", said="next")
    if early_or_late := take("how early|how late", text)[0]:
        clause = replace(clause, order="first" if "early" in early_or_late else "last")
    other = _clause(anchor, "^take|time|when|moment|occasion") if side else None
    if other and not other.nouns and take("it", anchor)[0]:
        other = replace(other, nouns=clause.nouns)
    return Question(
        intent,
        clause,
        period,
        other,
        side,
        period_on_anchor=PERIOD_MARK in anchor,
        total=bool(take(TOTAL, text)[0]),
        ongoing=bool(re.search(r"\b(?:has|have) .*\bbeen\b", text)),
        throughout=bool(throughout),
        former=bool(take("used? to", text)[0]),
        draw=bool(draw),
        aspect=aspect,
    )


def _split_anchor(text: str) -> tuple[str, str, str]:
    """The main clause, the side of the anchor, and the anchor, which may come first."""
    text = re.sub(r"\b(?:afterwards?|thereafter)$", "after that", text)
    found = re.search(rf"(?<!\S)({_ANCHOR}) ", text)
    if found is None:
        return text, "", ""
    main, anchor = text[: found.start()], text[found.end() :]
    side = _SIDES.get(found[1], "after")
    if anchor in ("that", "then", "this"):  # "The door opened. When did the fridge, after that?"
        main, anchor = "", main
    if re.fullmatch(_QUESTION_WORDS, main):
        border = re.search(rf" , (?!@)| (?={_QUESTION_BEGINS})", anchor)
        if border is None:
            raise cannot_answer("answer.not_understood.no_main_clause")
        main, anchor = main + anchor[border.end() :], anchor[: border.start()]
    return main.strip(), side, anchor


def _clause(text: str, fillers: str | None) -> Clause:
    copula = take("was|were|been", text)[0] and not take("turned|switched|put|used", text)[0]
    if fillers:
        text = take(fillers, text)[1]
    orders = []
    for order, pattern in ORDERS.items():
        said, text = take(pattern, text)
        orders += [order] if said else []
    if len(orders) > 1:
        raise cannot_answer("answer.not_understood.first_and_last")
    text = take(_LOOK_LIKE_VERBS, text)[1]
    text = re.sub(r"activity (?:in the house|at home)", "motion", text)
    text = text.replace("activity on ", "activity ")
    verbs = _VERB.findall(text)
    # Beside another verb these say nothing: "saw it open", "opened on the last occasion".
    verbs = [verb for verb in verbs if verb not in SENSING_VERBS] or verbs
    if verbs[1:] and verbs[-1] == "on" and not {*verbs} & {*LASTING_VERBS, "motion", "lock"}:
        verbs.pop()
    text = " ".join(_VERB.sub(" ", text).split())
    located = take(r"(?:in|at|inside) (?:the|my|our) \S+|in _\S+", text)[0]
    anyone, text = take("anyone|anybody|someone|somebody|people|(?:any )?activity", text)
    speaker, text = take("i|we|you|they", text)
    indefinite = re.findall(r"(?<!\S)(?:any|an?|some)(?: of the)? (?=(\S+))", text)
    nouns = take("any|an?|some|inside", take(FILLERS, text)[1])[1].split()
    return Clause(
        nouns=tuple(word.removeprefix(NAME_MARK) for word in nouns),
        verbs=tuple(verbs),
        order=orders[0] if orders else None,
        any_one=bool({*indefinite} & {*nouns}),
        person="anyone" if anyone else "speaker" if speaker else None,
        located=bool(located),
        state=bool(verbs or copula)
        and all(verb in LASTING_VERBS or (copula and verb in STATE_VERBS) for verb in verbs),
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
        if (paired or alone) and word not in VERBS and not re.fullmatch(FILLERS, word):
            marked[index] = NAME_MARK + word
    return marked


def _has_digit(text: str) -> bool:
    return any(letter.isdigit() for letter in text)
