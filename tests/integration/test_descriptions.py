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
from custom_components.home_rhythms.engine.detectors.patterns.model import Status
from custom_components.home_rhythms.engine.detectors.watches.validation import (
    MAX_WAIT_MINUTES,
    MIN_WAIT_MINUTES,
)
from custom_components.home_rhythms.engine.model.findings import DEVIATIONS, Kind
from custom_components.home_rhythms.engine.model.settings import RHYTHM_TYPES, WatchKind
from custom_components.home_rhythms.engine.report.watches import MAX_PREVIEW_DAYS
from custom_components.home_rhythms.services import ACTIONS
from custom_components.home_rhythms.services.action import MAX_PAGE_SIZE
from custom_components.home_rhythms.trigger import TRIGGERS

ROOT = Path(home_rhythms.__file__).parent
STRINGS = json.loads((ROOT / "strings.json").read_text())
BLUEPRINTS = Path(__file__).parents[2] / "blueprints/automation/home_rhythms"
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


def assert_names(wanted, places):
    """Each place has the wanted names and no others. A failure lists every difference."""
    wanted = set(map(str, wanted))
    differences = [
        f"{place} {verb} {name}"
        for place, found in places.items()
        for verb, names in (("lacks", wanted - set(found)), ("has unknown", set(found) - wanted))
        for name in sorted(names)
    ]
    assert not differences, "\n".join(differences)


def blueprint(name):
    """As plain data. Its `!input` tags are read as text."""
    return yaml.load((BLUEPRINTS / name).read_text(), yaml.BaseLoader)


def triggered_kinds(name):
    """The kinds of observation on which a blueprint has a trigger."""
    triggers = (
        TRIGGERS.get(row["trigger"].partition(".")[2]) for row in blueprint(name)["triggers"]
    )
    return {trigger.kind.value for trigger in triggers if hasattr(trigger, "kind")}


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
    places = {
        f"{section}.yaml": fields,
        "strings.json": STRINGS[section],
        "icons.json": ICONS[section],
    }
    assert_names(names, places)
    for name in names:
        assert set(fields[name]) == set(STRINGS[section][name].get("fields", {}))
        for field in fields[name].values():
            if select := field["selector"].get("select"):
                translated = STRINGS["selector"][select["translation_key"]]["options"]
                assert set(select["options"]) == set(translated)


def test_every_kind_of_observation_is_offered_and_labelled():
    event = STRINGS["entity"]["event"]["observation"]["state_attributes"]["event_type"]["state"]
    kinds = described("services")["list_observations"]["kind"]["selector"]["select"]["options"]
    places = {
        "services.yaml: list_observations": kinds,
        "strings.json: entity.event.observation": event,
        "strings.json: selector.observation_kind": STRINGS["selector"]["observation_kind"][
            "options"
        ],
    }
    assert_names(Kind, places)


def test_a_blueprint_can_notify_of_every_unusual_kind():
    notified = {kind for path in BLUEPRINTS.iterdir() for kind in triggered_kinds(path.name)}
    unusual = {kind.value for kind in Kind if kind.traits.is_unusual}
    assert unusual - notified == set(), "No blueprint has a trigger for these"

    kinds = blueprint("deviation.yaml")["blueprint"]["input"]["kinds"]
    offered = [row["value"] for row in kinds["selector"]["select"]["options"]]
    assert_names(DEVIATIONS, {"deviation.yaml: default": kinds["default"]})
    assert_names(offered, {"deviation.yaml: triggers": triggered_kinds("deviation.yaml")})


@pytest.mark.parametrize(
    ("action", "field", "values"),
    [
        ("list_patterns", "status", Status),
        ("list_rhythms", "pattern_type", RHYTHM_TYPES),
        ("preview_watch", "kind", WatchKind),
    ],
)
def test_an_action_offers_each_of_the_engines_choices(action, field, values):
    offered = described("services")[action][field]["selector"]["select"]["options"]
    assert_names(values, {f"services.yaml: {action}": offered})


@pytest.mark.parametrize(
    ("action", "field", "limits"),
    [
        ("preview_watch", "within_minutes", (MIN_WAIT_MINUTES, MAX_WAIT_MINUTES)),
        ("preview_watch", "days", (1, MAX_PREVIEW_DAYS)),
        ("list_patterns", "limit", (1, MAX_PAGE_SIZE)),
    ],
)
def test_an_action_describes_the_limits_that_it_applies(action, field, limits):
    number = described("services")[action][field]["selector"]["number"]
    assert (number["min"], number["max"]) == limits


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


def codes(argument, nodes):
    """The error codes that an argument can be: a literal, or a variable that is given some."""
    if isinstance(argument, ast.IfExp):
        return codes(argument.body, nodes) + codes(argument.orelse, nodes)
    if isinstance(argument, ast.Name):
        assigned = (n for n in nodes if isinstance(n, ast.Assign))
        values = (n.value for n in assigned if ast.unparse(n.targets[0]) == argument.id)
        return [code for value in values for code in codes(value, nodes)]
    return re.findall(r"^f?'(\w+)[.']", ast.unparse(argument))


def raised_errors():
    """Each call that makes an error for the user, as its code and the names of its details."""
    for path in ROOT.rglob("*.py"):
        if set(path.relative_to(ROOT).parts) & set(UNTRANSLATED):
            continue
        nodes = list(ast.walk(ast.parse(path.read_text())))
        makers = {"RhythmsError", "text.refusal", "RequestRefused"} | {
            name.asname or name.name
            for node in nodes
            if isinstance(node, ast.ImportFrom) and (node.module or "").endswith("text")
            for name in node.names
            if name.name == "refusal"
        }
        for node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func) in makers:
                found = codes(node.args[0], nodes)
                assert found, f"{path.name}, line {node.lineno}: write the code as a literal"
                yield from ((code, {row.arg for row in node.keywords}) for code in found)


def test_every_error_is_translated_with_placeholders_that_it_gives():
    raised = list(raised_errors())
    assert raised
    assert {code for code, _ in raised} - set(STRINGS["exceptions"]) == set()
    for code, given in raised:
        message = STRINGS["exceptions"][code]["message"]
        assert None in given or set(re.findall(r"{(\w+)}", message)) <= given, message
