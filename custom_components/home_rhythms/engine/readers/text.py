"""Turns a file's bytes into text."""

import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from ..model.messages import Message
from .refusals import unreadable

# Given every encoding to choose from, the library takes Windows-1252 for Korean. Latin-1 has a
# letter for each byte, so a file in any other code page still gives its ids, times and numbers.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# An encoding must fit the whole file, and is then ranked by how this much of the start looks.
# That is a header or JSON keys. Further on, a state such as "°C" could count against UTF-8.
_RANKED_BYTES = len("entity_id,state,last_changed")
# The library decodes all that it is given, which for a whole download takes six times its size.
# More ASCII after some says nothing. It is cut in fours, which keeps UTF-16 and UTF-32 in step.
# The long strides are only for speed.
_MORE_ASCII = re.compile(rb"([\x01-\x7f]{64})(?:[\x01-\x7f]{1024}|[\x01-\x7f]{4})++")
# With no-break and zero-width spaces, and the marks that joining two files leaves between them.
_PADDING = " \t\r\n\xa0\u202f\u200b\ufeff\x1a"


def encoding_of(path: Path) -> str:
    """The codec to open the file with. The whole file is in memory during this call."""
    match = from_bytes(
        _MORE_ASCII.sub(rb"\1", path.read_bytes()),
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_RANKED_BYTES,
        # A table is not prose: it may look messy, is in no language, and declares no encoding.
        threshold=math.inf,
        language_threshold=1,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise unreadable(path, None, Message.of("file.not_text"))
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def trimmed(cell: str) -> str:
    """The text without padding at either end."""
    return cell.strip(_PADDING)
