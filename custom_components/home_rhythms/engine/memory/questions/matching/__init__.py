"""Chooses among the readings of a whole question. No word is ever passed over.

index          The terms by which each entity can be called
clause         The question's words, by their places
event_words    Which of an entity's event words a verb means
subject        One thing that a clause could be about, and the words that it accounts for
things         An entity's events or readings as a subject
subjects       All of a clause's subjects: things, kinds of thing, daily life and places
recorded       What the user recorded, by its words
features       What the selector sees of a question and of a reading
selector       The trained chance of each subject with each figure
question       A question in one home, and its readings
queries        From a reading to its query
refusals       Why there is no reading, or none that is likely enough
nearest        Questions that are close to one that was refused
bm25           Ranks the things that are nearest to an unknown name
"""
