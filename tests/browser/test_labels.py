"""The frontend's catalogue has a label for each of the engine's codes."""

import re
from pathlib import Path

import pytest

from home_rhythms_engine.model.entities import Level
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import RHYTHM_TYPES

CATALOGUE = Path(__file__).parents[2] / "frontend/src/text/languages/en.ts"


@pytest.mark.parametrize(
    ("table", "codes"),
    [("label.kind", Kind), ("label.evidence_level", Level), ("label.rhythm", RHYTHM_TYPES)],
)
def test_every_code_has_a_label(table, codes):
    entries = re.search(rf'"{table}": {{(.*?)}}', CATALOGUE.read_text(encoding="utf-8"), re.S)[1]
    labelled = re.findall(r'(\w+): "', entries)
    assert [code for code in codes if code not in labelled] == [], f"Add them to {CATALOGUE}"
