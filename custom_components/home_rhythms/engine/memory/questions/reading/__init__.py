"""Reads an English question into a `Question`, by rules. No word is ever passed over.

tokens            Text as plain words and stems
periods           The period that is asked about: "yesterday after 6 pm"
dates             The calendar days in a period, and the English names of weekdays and months
intents           The kind of answer that is wanted, and the words that say nothing
lexicon           What people call event words and kinds of entity
grammar           Puts these together, and leaves the rest of the words to name an entity
"""
