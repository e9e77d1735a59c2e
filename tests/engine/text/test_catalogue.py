"""The catalogue has what the code asks for, and keeps what stores hold."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import home_rhythms_engine
from home_rhythms_engine.detectors.patterns.model import Status
from home_rhythms_engine.detectors.signatures.device_classes import AMBIENT_CLASSES
from home_rhythms_engine.extract.taxonomy import WORDS
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import RHYTHM_TYPES
from home_rhythms_engine.model.situations import Priority
from home_rhythms_engine.suggestions.suggestion import SuggestionKind
from home_rhythms_engine.text import LANGUAGES, catalogue
from home_rhythms_engine.text.catalogue import flattened
from tests.promises import assert_names_kept

ENGINE = Path(home_rhythms_engine.__file__).parent
ENTRIES = catalogue("en").entries
# Stored messages hold these keys, at the top or inside another.
STORED = ("finding.", "pattern.", "how_often.", "placement.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_files_have_the_same_key(language):
    paths = ENGINE.glob(f"text/{language}/*.toml")
    tables = (tomllib.loads(path.read_text("utf-8")) for path in paths)
    counts = Counter(key for table in tables for key, _ in flattened(table))
    assert [key for key, count in counts.items() if count > 1] == []


def test_each_key_that_the_code_spells_out_has_an_entry():
    code = "".join(path.read_text("utf-8") for path in ENGINE.rglob("*.py"))
    keys = re.findall(r'(?:\.say|\.sentence|Message\.of)\(\s*"([\w.]+)"', code)
    keys += [f"error.{key}" for key in re.findall(r'\brefusal\(\s*"([\w.]+)"', code)]
    assert len(keys) > 100
    assert [key for key in keys if key not in ENTRIES and f"{key}.past" not in ENTRIES] == []


@pytest.mark.parametrize("word", filter(None, WORDS))
def test_each_event_word_can_be_said_in_every_form(word):
    forms = (key.rpartition(".")[2] for key in ENTRIES if key.startswith("own_word.option."))
    assert [form for form in forms if f"word.{word}.{form}" not in ENTRIES] == []


def test_each_quantity_that_moves_a_whole_home_has_a_name():
    assert [name for name in AMBIENT_CLASSES if f"quantity.{name}" not in ENTRIES] == []


def test_each_code_in_the_commands_tables_has_a_label():
    codes = (*Kind, *Priority, *Status, *SuggestionKind, *RHYTHM_TYPES)
    assert [code for code in codes if f"cli.label.{code}" not in ENTRIES] == []


def test_a_finding_with_a_present_tense_has_a_past_one():
    present = [key for key in ENTRIES if key.startswith("finding.") and key.endswith(".present")]
    assert len(present) > 20
    assert [key for key in present if key.replace(".present", ".past") not in ENTRIES] == []


def test_a_stored_message_keeps_its_key_and_needs_no_new_value():
    def needs(key):
        return sorted({name for _, name, _, _ in Formatter().parse(ENTRIES[key]) if name})

    stored = (key for key in ENTRIES if key.startswith(STORED))
    assert_names_kept("messages", (" ".join([key, *needs(key)]) for key in stored))
