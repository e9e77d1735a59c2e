"""Everything that the engine says, from one catalogue for each language.

Code names an entry and gives its values: `scene.text.say("watch.reason.away")`. The entries are
in `en/*.toml`, and `writer` lists the formats that their placeholders can ask for.

catalogue  Reads a language's entries
writer     Fills an entry with values
figures    Numbers, lengths of time and times of day
names      An entity's name inside a sentence
findings   An observation's sentence and evidence
"""

from ..model.errors import RhythmsError
from .catalogue import catalogue
from .writer import Style, Writer, capitalised

__all__ = ["PLAIN", "Style", "Writer", "capitalised", "catalogue", "refusal"]

PLAIN = Writer()
"""For what names no stored entity, and is said in English."""


def refusal(code: str, /, **details: object) -> RhythmsError:
    """The error whose message is the entry `error.<code>`.

    Where one code has several messages, name one of them as `<code>.<case>`.
    """
    said = {name: PLAIN.show(value) for name, value in details.items()}
    return RhythmsError(code.partition(".")[0], PLAIN.say(f"error.{code}", **details), **said)
