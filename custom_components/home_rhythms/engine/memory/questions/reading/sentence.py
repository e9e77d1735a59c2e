"""Takes from a question what rules can read: its politeness, its times, and another event.

The words that are left say what is asked, and the selector chooses among their readings.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from ....model.clock import Clock
from ..answer import CannotAnswer, cannot_answer
from ..query import When
from .dates import MONTH, WEEKDAY
from .idioms import plainly
from .lexicon import SMALL_WORDS, VERBS
from .periods import PERIOD_MARK
from .tokens import NAME_MARK, name_tokens, take, tokens
from .when import Times, find_times

# Three times a long spoken question. It bounds the search for the period.
MAX_QUESTION_CHARACTERS = 300
ANCHOR_MARK = f"{PERIOD_MARK}anchor"

_NEGATION = r"not|never|no|nobody|none|nothing|without|except|excluding|neither|nor|unless"
_ANCHOR = r"after|following|subsequent to|once(?= the| _)|since|before|prior to|until"
_SIDES = {"since": "since", "before": "before", "prior to": "before", "until": "before"}
# This "since" asks for the time that has passed, and bounds nothing.
_ELAPSED = r"how long|how much time|(?:days|hours|minutes|weeks|time)(?: \S+){0,4} since"
_QUESTION_WORDS = rf"(?:(?:at )?(?:when|what time)|{PERIOD_MARK}\w+|[, ])*"
_QUESTION_BEGINS = r"(?:(?:at )?(?:when|what|how)|did) "
_DATE_LEADS = frozenset({"in", "on", "of", "since", "during", "last", "this", "between", "from"})
# A night with no date can be a period, or else say what is asked: "left open overnight".
_SHIELD = 2 * NAME_MARK
_UNDATED_NIGHT = re.compile(
    r"(?<!\S)(?<!last )(?<!day )(?<!\d )(?<!\d at )(?<!this )(?:overnight|nights?)(?!\S)"
    rf"(?! of (?:the )?(?:\d|first|last|yesterday|{MONTH}|{WEEKDAY})| before| ago)"
)
_BY_NIGHT = re.compile(
    r"(?<!\S)(?:overnight|(?:(?:(?:all )?through(?:out)?|during|in|in the middle of|over|for) the"
    r"(?: whole| entire)?|the whole|the entire|all|at|each|every|over) night(?: long)?)(?!\S)"
)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A question's main clause, and what was taken from it."""

    words: tuple[str, ...]
    """With a mark for each time. A word that is part of a name has `NAME_MARK` before it."""
    times: Times
    """As meant where the reading is itself about nights, such as sleep."""
    times_by_night: Times | None
    """As meant where it is not, so that "overnight" is a period. None if that makes no sense."""
    anchor: tuple[str, ...] = ()
    """The words of another event that bounds the period."""
    side: str = ""
    """`after`, `since` or `before` the anchor."""

    def says(self, pattern: str) -> bool:
        """Whether the main clause has these whole words."""
        return bool(take(pattern, " ".join(self.words))[0])


def read_sentence(text: str, names: Iterable[str], clock: Clock, now: float) -> Sentence:
    """Read a question in a home whose things have these names."""
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise cannot_answer("answer.not_understood.too_long", most=MAX_QUESTION_CHARACTERS)
    plain = plainly(" ".join(_mark_names(tokens(text), names)).strip(" ,-"))
    if negation := take(_NEGATION, plain)[0]:
        raise cannot_answer("answer.not_understood.negation", said=negation)
    if take(r"how (?:long|soon|much time|many \w+) (?:after|before|until|between)", plain)[0]:
        raise cannot_answer("answer.not_understood.time_between")
    shielded = _UNDATED_NIGHT.sub(lambda found: _SHIELD + found[0], plain)
    times = find_times(shielded.split(), clock, now)
    by_night = _by_night(plain, times, clock, now) if _BY_NIGHT.search(plain) else times
    main, side, anchor = _split_anchor(" ".join(times.words).replace(_SHIELD, ""))
    return Sentence(tuple(main.split()), times, by_night, tuple(anchor.split()), side)


def _by_night(text: str, rest: Times, clock: Clock, now: float) -> Times | None:
    """The times if "overnight" and the like narrow the `rest` of them."""
    if "night" in rest.said:
        return rest
    if rest.when.away:
        return Times(rest.words, When(hours=(22, 30), away=True), rest.versus, rest.said)
    for said in (text, _BY_NIGHT.sub("at night", text)):
        with suppress(CannotAnswer):
            times = find_times(said.split(), clock, now)
            if bool(times.versus) == bool(rest.versus):
                return times
    return None


def _split_anchor(text: str) -> tuple[str, str, str]:
    """The main clause, the side of the anchor, and the anchor, which may come first."""
    text = re.sub(r"\b(?:afterwards?|thereafter)$", "after that", text)
    found = next(
        (
            match
            for match in re.finditer(rf"(?<!\S)({_ANCHOR}) ", text)
            if not (match[1] == "since" and _asks_elapsed(text[: match.end()]))
        ),
        None,
    )
    if found is None:
        return text, "", ""
    main, anchor = text[: found.start()], text[found.end() :]
    if anchor in ("that", "then", "this"):  # "The door opened. When did the fridge, after that?"
        main, anchor = "", main
    if re.fullmatch(_QUESTION_WORDS, main):
        border = re.search(rf" , (?!{PERIOD_MARK})| (?={_QUESTION_BEGINS})", anchor)
        if border is None:
            raise cannot_answer("answer.not_understood.no_main_clause")
        main, anchor = main + anchor[border.end() :], anchor[: border.start()]
    return f"{main} {ANCHOR_MARK}", _SIDES.get(found[1], "after"), anchor


def _asks_elapsed(before: str) -> bool:
    """ "How long has it been since", but not "how long has the door been open since"."""
    return bool(take(_ELAPSED, before)[0]) and NAME_MARK not in before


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
        if (paired or alone) and word not in VERBS and word not in SMALL_WORDS:
            marked[index] = NAME_MARK + word
    return marked


def _has_digit(text: str) -> bool:
    return any(letter.isdigit() for letter in text)
