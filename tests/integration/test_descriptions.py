"""The manifest, descriptions, translations and icons agree with the code."""

import ast
import json
import re
from pathlib import Path

import pytest
import yaml
from homeassistant.helpers import condition, service, trigger

from custom_components import home_rhythms
from custom_components.home_rhythms.condition import CONDITIONS
from custom_components.home_rhythms.services import ACTIONS
from custom_components.home_rhythms.trigger import TRIGGERS

ROOT = Path(home_rhythms.__file__).parent
STRINGS = json.loads((ROOT / "strings.json").read_text())
ICONS = json.loads((ROOT / "icons.json").read_text())
# Their messages reach the user inside another error, or only on the command line.
# `text` makes errors for the others.
UNTRANSLATED = ("readers", "cli", "replay.py", "text")


def described(section):
    entries = yaml.safe_load((ROOT / f"{section}.yaml").read_text())
    return {
        name: (body or {}).get("fields", {})
        for name, body in entries.items()
        if not name.startswith(".")
    }


def test_english_is_the_source_strings():
    assert json.loads((ROOT / "translations/en.json").read_text()) == STRINGS


@pytest.mark.parametrize(
    ("section", "names"),
    [
        ("services", [row.name for row in ACTIONS]),
        ("triggers", TRIGGERS),
        ("conditions", CONDITIONS),
    ],
)
def test_everything_is_described_translated_and_has_an_icon(section, names):
    fields = described(section)
    assert set(names) == set(fields) == set(STRINGS[section]) == set(ICONS[section])
    for name in names:
        assert set(fields[name]) == set(STRINGS[section][name].get("fields", {}))
        for field in fields[name].values():
            if select := field["selector"].get("select"):
                translated = STRINGS["selector"][select["translation_key"]]["options"]
                assert set(select["options"]) == set(translated)


def test_each_action_takes_the_fields_that_are_described():
    fields = described("services")
    for action in ACTIONS:
        assert set(map(str, action.fields)) == set(fields[action.name]), action.name


async def test_home_assistant_accepts_the_descriptions(entry, hass):
    actions = (await service.async_get_all_descriptions(hass))["home_rhythms"]
    assert actions["ask"]["fields"]["question"]["required"]
    await trigger.async_validate_trigger_config(hass, [{"platform": "home_rhythms.dormant"}])
    await condition.async_validate_condition_config(hass, {"condition": "home_rhythms.dormant"})
    assert (await trigger.async_get_all_descriptions(hass))["home_rhythms.watch_late"]["fields"]
    assert (await condition.async_get_all_descriptions(hass))["home_rhythms.dormant"]["fields"]


def engine_errors():
    """Each call that makes an engine error, as its code and the names of its details."""
    for path in ROOT.rglob("*.py"):
        if set(path.relative_to(ROOT).parts) & set(UNTRANSLATED):
            continue
        nodes = list(ast.walk(ast.parse(path.read_text())))
        makers = {"RhythmsError", "text.refusal"} | {
            name.asname or name.name
            for node in nodes
            if isinstance(node, ast.ImportFrom) and (node.module or "").endswith("text")
            for name in node.names
            if name.name == "refusal"
        }
        for node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func) in makers:
                code = re.match(r"f?'(\w+)[.']", ast.unparse(node.args[0]))
                assert code, f"{path.name}, line {node.lineno}: write the code as a literal"
                yield code[1], {keyword.arg for keyword in node.keywords}


def test_every_engine_error_is_translated_with_placeholders_that_it_gives():
    raised = list(engine_errors())
    assert raised
    assert {code for code, _ in raised} - set(STRINGS["exceptions"]) == set()
    for code, given in raised:
        message = STRINGS["exceptions"][code]["message"]
        assert None in given or set(re.findall(r"{(\w+)}", message)) <= given, message
