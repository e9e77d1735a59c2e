"""Everything that the engine says, from one catalogue for each language.

Code names an entry and gives its values: `scene.text.say("watch.reason.away")`. The entries are
in `<language>/*.toml`, and `writer` lists the formats that their placeholders can ask for.

catalogue  Reads a language's entries
writer     Fills an entry with values
speaking   The language of the work in hand
figures    Numbers, lengths of time and times of day
names      An entity's name inside a sentence
findings   An observation's sentence and evidence
"""

from pathlib import PurePath

from ..model.errors import RhythmsError
from .catalogue import ENGLISH, LANGUAGES, catalogue, language_for
from .speaking import speaker, speaking
from .writer import Style, Writer, capitalised

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "PLAIN",
    "Style",
    "Writer",
    "capitalised",
    "catalogue",
    "language_for",
    "refusal",
    "shortened",
    "shortened_details",
    "speaker",
    "speaking",
]

PLAIN = Writer()
"""For what names no stored entity, and is English for every reader."""

# A judgement: a real id or path fits, and a pasted document does not flood the screen or the log.
MAX_ECHOED_CHARACTERS = 240


def shortened(text: str) -> str:
    """The text or, if it is too long to repeat in a message, its two ends."""
    if len(text) <= MAX_ECHOED_CHARACTERS:
        return text
    end = MAX_ECHOED_CHARACTERS // 3
    return f"{text[:end]}...{text[-end:]}"


def shortened_details(details: dict[str, object]) -> dict[str, object]:
    """An error's details, with each text and path `shortened`, since a user may have given it."""
    return {
        name: shortened(str(value)) if isinstance(value, str | PurePath) else value
        for name, value in details.items()
    }


def refusal(code: str, /, **details: object) -> RhythmsError:
    """The error whose message is the entry `error.<code>`.

    Where one code has several messages, name one of them as `<code>.<case>`.
    """
    details, text = shortened_details(details), speaker()
    said = {name: text.show(value) for name, value in details.items()}
    return RhythmsError(code.partition(".")[0], text.say(f"error.{code}", **details), **said)
