from pathlib import Path

import pytest

from home_rhythms_engine.memory.questions import ask
from tests.engine.questions.household import moment, scene


def read_phrasings():
    for line in Path(__file__).with_name("phrasings.txt").read_text().splitlines():
        if line.startswith("= "):
            _, kind, value = line.split(maxsplit=2)
        elif line and not line.startswith("# Ways"):
            yield pytest.param(line, kind, value, id=line)


@pytest.mark.parametrize(("question", "kind", "value"), list(read_phrasings()))
def test_a_phrasing_gets_its_answer(question, kind, value):
    answer = ask(scene(), question)
    assert answer["kind"] == kind, answer["text"]
    if kind == "unknown":
        # A word that names nothing and one that asks nothing known are not always told apart.
        alike = ("unknown_thing", "not_understood")
        assert answer["reason"] in (alike if value in alike else [value]), answer["text"]
    elif kind == "time":
        assert answer["value"] == scene().clock.iso(moment(value)), answer["text"]
    else:
        assert answer["value"] == {"true": True, "false": False}.get(
            value, value.isdigit() and int(value)
        )
