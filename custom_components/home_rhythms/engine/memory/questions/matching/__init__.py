"""Finds the entities that a question is about.

index     The event types that account for every word of a clause, ranked
bm25      That ranking
selector  Chooses one of them or declines, with the trained weights in `selector.json`
recorded  What the user recorded, by its words
"""
