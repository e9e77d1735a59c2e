"""What the engine remembers of a home.

facts/      What is usual and what the user recorded, with when it was true and when it was learned
questions/  Answers to English questions about the past
"""
