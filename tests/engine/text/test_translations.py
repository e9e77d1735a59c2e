"""Each language has every entry of the three catalogues, with the values that English has."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
import yaml

from home_rhythms_engine.model.entities import Entity
from home_rhythms_engine.text import ENGLISH, LANGUAGES, Style, Writer
from home_rhythms_engine.text.catalogue import flattened, own_entries

ROOT = Path(__file__).parents[3]
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
# The entries of one finding are all given its values.
PARTS_OF_A_FINDING = {"present", "past", "seen", "usual", "title"}
WORD_TABLES = ("word.", "domain_word.", "own_word.")


def assert_none(faults):
    """A failure lists them all, which is a translator's list of what to do."""
    if faults := list(faults):
        pytest.fail("\n".join(faults), pytrace=False)


def table_of(key):
    return key.rpartition(".")[0]


def choice_of(key):
    return key.rpartition(".")[2]


def missing(english, translated):
    return (f"missing: {key} = {text!r}" for key, text in english.items() if key not in translated)


class Entries:
    """The engine's entries in one language, and what their placeholders lead to."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries = entries
        self.tables: dict[str, list[str]] = {}
        for key in entries:
            self.tables.setdefault(table_of(key), []).append(key)
        self.word_forms = {choice_of(key) for key in self.tables["own_word.option"]}
        self.formats = {part for key in entries for _, spec in self.fields(key) for part in spec}

    def fields(self, key: str) -> list[tuple[str, list[str]]]:
        parsed = Formatter().parse(self.entries[key])
        return [(name, spec.split(":")) for _, name, spec, _ in parsed if name is not None]

    def table_in(self, spec: list[str]) -> str | None:
        name = spec[1] if spec[0] in ("and", "or") and spec[1:] else spec[0]
        is_a_format = name in ("", "name", "amount", "weekdays", "watch", "area", "time", "date")
        return name if name in self.tables and not is_a_format | (name in self.word_forms) else None

    def uses(self, key: str) -> Iterator[tuple[str, list[str]]]:
        """Each value with its format, in the entry and in the tables that it picks from."""
        for name, spec in self.fields(key):
            yield name, spec
            for picked in self.tables[table] if (table := self.table_in(spec)) else ():
                yield from ((name if n == "it" else n, its) for n, its in self.uses(picked))

    def names(self, key: str) -> set[str]:
        return {name for name, _ in self.uses(key)}

    def figures(self, key: str) -> set[str]:
        """The values that are shown, as against those that only choose words."""
        uses = self.uses(key)
        return {n for n, spec in uses if not self.table_in(spec) and spec[0] not in self.word_forms}

    def is_picked(self, key: str) -> bool:
        """Whether a format leads here. A table of a grammatical case has one for each unit."""
        return bool({table_of(key), table_of(table_of(key))} & self.formats - {""})

    def sharing_values(self, key: str) -> list[str]:
        shared = choice_of(key) in PARTS_OF_A_FINDING and key.startswith("finding.")
        siblings = self.tables[table_of(key)]
        return [k for k in siblings if choice_of(k) in PARTS_OF_A_FINDING] if shared else [key]

    def examples(self, key: str) -> dict[str, object]:
        """Values that fit the entry. A 2 serves as a count, a time, a day and an entity's key."""
        uses = [use for one in self.sharing_values(key) for use in self.uses(one)]
        values: dict[str, object] = {"unit": "W", "it": 2} | {name: 2 for name, _ in uses}
        for name, spec in reversed(uses):
            table, is_list = self.table_in(spec), spec[0] in ("and", "or")
            if table and f"{table}.other" not in self.entries:
                values[name] = choice_of(self.tables[table][0])
            elif self.word_forms & set(spec) or {"area", "english_article"} & set(spec):
                values[name] = "opened"
            elif {"range", "weekdays", "watch"} & set(spec):
                values[name] = ("id", "name") if "watch" in spec else (2, 3)
            if is_list and not isinstance(values[name], list):
                values[name] = [values[name]] * 2
        return values


@cache
def engine(language):
    return Entries(own_entries(ENGLISH) | own_entries(language))


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_engine_has_every_key_and_no_stray_one(language):
    english, own, its = engine(ENGLISH), own_entries(language), engine(language)

    def is_used(key):
        is_a_form = key.startswith(WORD_TABLES) and choice_of(key) in its.word_forms
        is_a_choice = f"{table_of(key)}.other" in english.entries
        return is_a_form or is_a_choice or its.is_picked(key)

    words = {table_of(key) for key in its.entries if key.startswith(WORD_TABLES)}
    own_forms = {f"{word}.{form}": "" for word in words for form in its.word_forms}
    stray = (f"stray: {key}" for key in own if key not in english.entries and not is_used(key))
    assert_none([*missing(own_forms | dict(english.entries), own), *stray])


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_of_the_engine_is_in_two_files(language):
    folder = ROOT / "custom_components/home_rhythms/engine/text" / language
    tables = (tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml"))
    counts = Counter(key for table in tables for key, _ in flattened(table))
    assert counts
    assert_none(f"in {count} files: {key}" for key, count in counts.items() if count > 1)


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_engine_has_the_values_of_english(language):
    english, its = engine(ENGLISH), engine(language)

    def faults(key):
        given = {name for one in english.sharing_values(key) for name in english.names(one)}
        needed = english.figures(key)
        if key.startswith(WORD_TABLES[:2]):
            given = needed = set()
        elif english.is_picked(key) and not key.startswith(("name.", "amount.")):
            # The entries that pick it answer for its values, but a plural needs its number.
            given, needed = its.names(key), needed & {"it"} if choice_of(key) == "other" else set()
        elif f"{table_of(key)}.other" in english.entries and choice_of(key) != "other":
            given, needed = given | {"it"}, needed - {"it"}
        yield from (f"{key} is not given {{{name}}}" for name in its.names(key) - given)
        yield from (f"{key} drops {{{name}}}" for name in needed - its.figures(key))

    assert_none(fault for key in english.entries for fault in faults(key))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_of_the_engine_can_be_said(language):
    english, its = engine(ENGLISH), engine(language)
    text = Writer(Style(language), {2: Entity("switch.lamp", "Lamp")})

    def faults(key):
        for _, spec in its.fields(key):
            if spec[0].endswith("duration") and spec[1:] and f"{spec[1]}.day" not in its.tables:
                yield f"{key}: there is no table {spec[1]}.day"
        is_own = key not in english.entries or english.is_picked(key)
        try:
            text.say(key, **(its if is_own else english).examples(key))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            yield f"{key}: {error!r}"

    assert_none(fault for key in its.entries for fault in faults(key))


def frontend(language):
    """Without its comments, the file's one object is also YAML."""
    path = ROOT / f"frontend/src/text/languages/{language}.ts"
    code = path.read_text("utf-8").partition("export default")[2] if path.exists() else "{}"
    code = re.sub(r"^\s*(//|/\*\*).*$", "", code[: code.rindex("}") + 1], flags=re.MULTILINE)
    return dict(flattened(yaml.load(code, yaml.CBaseLoader)))


def home_assistant(language):
    path = ROOT / f"custom_components/home_rhythms/translations/{language}.json"
    return dict(flattened(json.loads(path.read_text("utf-8")))) if path.exists() else {}


@pytest.mark.parametrize("read", [frontend, home_assistant])
@pytest.mark.parametrize("language", TRANSLATED)
def test_the_other_catalogues_have_the_keys_and_placeholders_of_english(read, language):
    english, own = read(ENGLISH), read(language)

    def faults(key):
        plural = f"{table_of(key)}.other"
        is_plural = read is frontend and choice_of(key) in PLURAL_FORMS and plural in english
        if (model := english.get(plural if is_plural else key)) is None:
            yield f"stray: {key}"
            return
        given, used = (set(re.findall(r"\{(\w+)\}", text)) for text in (model, own[key]))
        needed = set(re.findall(r"\{(\w+)\}", english.get(key, model)))
        if is_plural:
            given.add("count")
            needed -= set() if key == plural else {"count"}
        yield from (f"{key} is not given {{{name}}}" for name in used - given)
        yield from (f"{key} drops {{{name}}}" for name in needed - used)

    assert_none([*missing(english, own), *(fault for key in own for fault in faults(key))])
