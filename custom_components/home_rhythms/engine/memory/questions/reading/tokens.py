"""Text as plain lower-case words, the same for questions and for names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

NAME_MARK = "_"
"""Put before a word of a name, so that "night light" is not read as a time of day."""

_CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINAL = {word: number for number, word in enumerate(_CARDINALS.split(), 1)}
_CARDINAL |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
_ORDINAL = {word: number for number, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}

_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[\u2018\u2019`]", "'"),
        (r"[\u2010-\u2015]", "-"),
        (r"(?<![a-z])([ap])\.m\b\.?", r"\1m"),
        (r"\b(\d\d?)\.(\d\d) ?(?=[ap]m\b)", r"\1:\2"),
        (r"(?<=\d\d-\d\d)t(?=\d\d:)", " "),
        (r"\bo'? ?clock\b", "oclock"),
        (r"n't\b", " not"),
        (r"\b(when|what|how|it|there|who)'s\b|\b(when|what)s\b", r"\1\2 is"),
        (r"\b(when|how)'d\b", r"\1 did"),
        (r"'d\b", " would"),
        (r"'ve\b", " have"),
        # In "after yesterday's last run" it is the run that comes before, not the day.
        (r"\b(after|before|since) (?=[a-z]+day's)", r"\1 that "),
        (r"'s\b", ""),
        (r"&", " and "),
        (r"#(?= ?of\b)|\bno\.(?= ?of\b)", "number "),
        (r"(?<=[a-z])(?<!day)-(?=[a-z])", " "),
        (r"\b(door) (bell)|\b(dish) (washer)|\b(any|some) (one|body|time)\b", r"\1\2\3\4\5\6"),
        (r"\b(\d\d?)-([a-z]{3,9})(?:-(?=\d{4}))?", r"\1 \2 "),
        (r"\bi'm\b", "i am"),
        (r"'re\b", " are"),
        (r"\b(front|back)door\b", r"\1 door"),
        (r"\bnite\b", "night"),
        (r"\by'?day\b", "yesterday"),
        (r"\bwk\b", "week"),
        (r"[;?!]|:(?!\d)|\.(?= )", ","),
    )
]
_TOKEN = re.compile(
    r"""\d{4}-\d\d?-\d\d? | \d\d?-\d\d?-\d{4} | \d+(?:[/.:]\d+)+ | \d+(?:st|nd|rd|th)\b
    | \d+ | [^\W\d_]+ | [-,<>=]""",
    re.VERBOSE,
)
_MINOR = frozenset({"the", "a", "an", "of", "my", "our", "-", ","})


def tokens(text: str) -> list[str]:
    """Words without accents or contractions, numbers as digits, and dates and times whole."""
    text = unicodedata.normalize("NFKD", text).casefold()
    if not text.isascii():
        text = "".join(letter for letter in text if not unicodedata.combining(letter))
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return _with_digits(_TOKEN.findall(text))


def _with_digits(words: list[str]) -> list[str]:
    result: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        number = _CARDINAL.get(word) or _ORDINAL.get(word)
        if number and number < 10 and _CARDINAL.get(before, 0) >= 20:
            number += int(result.pop())
        elif not number or word == "first":  # "First" is far more often "the first time".
            result.append(word)
            continue
        suffix = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        result.append(f"{number}{suffix}" if word in _ORDINAL else str(number))
    return result


def stem(word: str) -> str:
    """A light suffix-stripping stemmer: "flush", "flushes" and "flushed" give the same."""
    word = word.removeprefix(NAME_MARK)
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    for ending in ("ing", "ed", "e"):
        if word.endswith(ending) and len(word) >= len(ending) + 3:
            return word.removesuffix(ending)
    return word


def stems(words: Iterable[str]) -> tuple[str, ...]:
    """The words' stems, without stop words such as articles."""
    return tuple(stem(word) for word in words if word.removeprefix(NAME_MARK) not in _MINOR)


@lru_cache(maxsize=8192)
def name_tokens(name: str) -> tuple[str, ...]:
    """The tokens of an entity's or area's name, without punctuation."""
    return tuple(word for word in tokens(name) if word not in ("-", ","))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of these plain phrases, the longest first."""
    return "(?:" + "|".join(sorted(phrases, key=lambda phrase: (-len(phrase), phrase))) + ")"


def take(pattern: str, text: str) -> tuple[str | None, str]:
    """The first match of whole words, or None, and the text without any match."""
    whole_words = re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
    found = whole_words.search(text)
    return (found[0], " ".join(whole_words.sub(" ", text).split())) if found else (None, text)
