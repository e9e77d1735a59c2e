"""Reads what rules can read of an English question. `matching` reads the rest.

tokens       Text as plain words and stems
idioms       Politeness, and idioms in plain words
time_idioms  Idioms of time in plain words
dates        The calendar days in a period, and the English names of weekdays and months
periods      A period: "yesterday after 6 pm"
when         All of its times: recurring days, "while away", and a second period to compare
sentence     Puts these together, and splits off another event that bounds the period
lexicon      What people call event words
names        What people call things, and what sensors measure
ideas        A thesaurus for the selector
"""
