from collections import Counter

from benchmarks.questions.english import verdicts
from benchmarks.questions.written import FRESH


def test_questions_that_nothing_was_trained_on_get_their_query_s_answer():
    found = list(verdicts(FRESH / "sixty.toml"))
    counts = Counter(verdict for verdict, *_ in found)
    assert len(found) == 60
    assert counts["right"] >= 54
    assert [row.text for verdict, row, *_ in found if verdict == "wrong"] == []
