"""Observations into the few things that are worth interrupting a household for.

No alert is stored. Each is worked out, whenever it is read, from the observations that have a
concern and from the user's answers, so it survives learning anew and goes with what is forgotten.

alert       One alert, and its state as of now
causes      Which observations are one alert
quietening  Sources that cried wolf, or were called not useful
replies     What is stored of the user's answers
answering   What each answer does
"""

from .alert import Alert
from .answering import answer, answers_to, hear_again
from .causes import alerts, quietened
from .replies import Answer

__all__ = ["Alert", "Answer", "alerts", "answer", "answers_to", "hear_again", "quietened"]
