"""Makes text from files safe to print."""

import unicodedata


def printable(text: str) -> str:
    """The text with escapes for whatever could move the cursor, recolour or reorder a line."""
    return "".join(
        character
        if character.isprintable() or unicodedata.category(character) == "Zs"
        else character.encode("unicode_escape").decode()
        for character in text
    )
