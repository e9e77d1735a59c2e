"""The frontend's catalogue has a label for each of the engine's codes."""

import ast
import re
from pathlib import Path

import pytest

from home_rhythms_engine.alerts import Answer
from home_rhythms_engine.model.days import RoomRole, SetAside
from home_rhythms_engine.model.entities import Level
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import RHYTHM_TYPES
from home_rhythms_engine.model.situations import Priority

CATALOGUE = Path(__file__).parents[2] / "frontend/src/text/languages/en.ts"
ENGINE = Path(__file__).parents[2] / "custom_components/home_rhythms/engine"


def resolutions():
    """Each word that the engine writes as the last argument of a call that closes a finding."""
    found = {"kept_old", "kept_new"}
    for file in ENGINE.rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        for call in (node for node in nodes if isinstance(node, ast.Call) and node.args):
            if ast.unparse(call.func).endswith(("ledger.close", "end_part", "_declare_normal")):
                last = call.args[-1]
                options = (last.body, last.orelse) if isinstance(last, ast.IfExp) else (last,)
                found |= {it.value for it in options if isinstance(it, ast.Constant)}
    return sorted(found)


@pytest.mark.parametrize(
    ("table", "codes"),
    [
        ("label.kind", Kind),
        ("label.evidence_level", Level),
        ("label.rhythm", RHYTHM_TYPES),
        ("label.resolution", resolutions()),
        ("label.role", RoomRole),
        ("label.no_role", RoomRole),
        ("label.set_aside", SetAside),
        ("label.priority", Priority),
        ("label.answer", Answer),
        ("label.answered", Answer),
        ("label.alert_ending", [answer for answer in Answer if answer.clears]),
    ],
)
def test_every_code_has_a_label(table, codes):
    entries = re.search(rf'"{table}": {{(.*?)}}', CATALOGUE.read_text(encoding="utf-8"), re.S)[1]
    labelled = re.findall(r'(\w+): "', entries)
    assert [code for code in codes if code not in labelled] == [], f"Add them to {CATALOGUE}"
