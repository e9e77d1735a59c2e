"""Okapi BM25 over short lists of words, with the idf that is never negative (as in Lucene)."""

from collections.abc import Iterable, Sequence
from math import log

from ..answer import MOST_ROWS

# The customary values for the saturation of repeated words and the weight of length.
K1 = 1.2
B = 0.75


def rank(query: Iterable[str], documents: Sequence[Sequence[str]]) -> list[tuple[int, float]]:
    """The places and scores of the best `MOST_ROWS` documents. Equal ones keep their order."""
    scores = [0.0] * len(documents)
    mean_length = sum(map(len, documents)) / max(len(documents), 1)
    for term in sorted(set(query)):
        holders = [place for place, document in enumerate(documents) if term in document]
        rarity = log(1 + (len(documents) - len(holders) + 0.5) / (len(holders) + 0.5))
        for place in holders:
            count, length = documents[place].count(term), len(documents[place]) / mean_length
            scores[place] += rarity * count * (K1 + 1) / (count + K1 * (1 - B + B * length))
    return sorted(enumerate(scores), key=lambda row: -row[1])[:MOST_ROWS]
