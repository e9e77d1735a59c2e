"""The 8-bit codes under which an entity's words are stored."""

from dataclasses import dataclass
from functools import cache

from ..model.entities import MOST_OPTIONS, Entity
from .taxonomy import CODES, REST, WORDS, Source, source_of

# The taxonomy's words have the codes from 0 up, and an entity's options the highest ones.
_FIRST_OWN_CODE = 256 - MOST_OPTIONS
_UNUSED_CODE = _FIRST_OWN_CODE - 1


@dataclass(frozen=True, slots=True, eq=False)
class Vocabulary:
    """Turns one entity's words into codes, and back."""

    codes: dict[str, int]
    words: dict[int, str]
    """`REST` for an unused code, such as that of an option lost with a damaged description."""

    def code(self, word: str) -> int:
        """A word's code or, for one that the entity never had, a code that no event has."""
        code = self.codes.get(word)
        return self.codes.get(word.lower(), _UNUSED_CODE) if code is None else code


COMMON = Vocabulary(CODES, dict.fromkeys(range(256), REST) | dict(enumerate(WORDS)))
"""The vocabulary of an entity with no words of its own, and no former ones."""


def vocabulary_of(entity: Entity) -> Vocabulary:
    """An entity's vocabulary, in which a former word has the code of the right one."""
    source = source_of(entity)
    return _vocabulary(source, entity.options) if entity.options or source.formerly else COMMON


@cache
def _vocabulary(source: Source, options: tuple[str, ...]) -> Vocabulary:
    own = dict(enumerate(options, _FIRST_OWN_CODE))
    # An option keeps its code when only its case changes, as from a history file to the live one.
    lower = {word.lower(): code for code, word in own.items()}
    codes = CODES | lower | {word: code for code, word in own.items()}
    # A button keeps the code of "pressed", even if that is also one of its types.
    codes |= {word: CODES[word] for word in source.words if word not in source.own}
    codes |= {old: codes[new] for old, new in source.formerly.items()}
    return Vocabulary(codes, COMMON.words | own)
