"""Adds automations to the editor's `automations.yaml`. Everything here blocks.

The editor loads the file and dumps it again, which drops comments and fails on `!secret`. Here the
new text is put in among the old, and the result is checked before it replaces the file.
"""

import json
import stat
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.file import write_utf8_file_atomic
from homeassistant.util.yaml import dump

from ..engine.model.messages import Message
from ..engine.text import PLAIN

# As Home Assistant's own editor would create it.
_NEW_FILE_MODE = 0o644


class AutomationFileError(Exception):
    """The file was left as it was, for the reason in this entry of the catalogue."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(PLAIN.say(key, **values))
        self.reason = Message(key, values)


class AutomationFile:
    """One addition, which can be revised or taken back."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._added = self._displaced = ""
        self._indent: int | None = 0
        """The indentation of the list's items; None in a list that is written in brackets."""
        self._newline = "\n"

    def add(self, *automations: Mapping[str, Any]) -> None:
        """Add the automations to the file's list, in one write, and leave all other text alone."""
        text = self._read()
        root = self._parse(text)
        items = _items(root)
        ids = [("id", automation["id"]) for automation in automations]
        if any(field in ids for item in items if isinstance(item, list) for field in item):
            raise self._error("integration.not_saved.already_in_file")
        start = end = len(text)
        if root and items and getattr(root, "flow_style", False):
            self._indent, start, end = None, *[root.start_mark.index + 1] * 2
        elif root and items:
            self._indent, start, end = root.start_mark.column, *[root.end_mark.index] * 2
        elif root:  # Such as the `[]` of a new installation.
            start, end = root.start_mark.index, root.end_mark.index
        self._newline = "\r\n" if "\r\n" in text else "\n"
        before, self._displaced, after = text[:start], text[start:end], text[end:]
        if self._indent is not None and before.lstrip("\ufeff") and not before.endswith("\n"):
            before += self._newline
        self._added = self._render(automations)
        changed = before + self._added + after
        now = _items(self._parse(changed))
        count = len(automations)
        if len(now) != len(items) + count or items not in (now[:-count], now[count:]):
            raise self._error("integration.not_saved.unknown_layout")
        self._write(changed)

    def revise(self, *automations: Mapping[str, Any]) -> None:
        """Replace what was added."""
        self._replace_with(self._render(automations))

    def take_back(self) -> None:
        """Remove what was added."""
        self._replace_with(self._displaced)

    def _error(self, key: str, cause: Exception | None = None) -> AutomationFileError:
        return AutomationFileError(key, file=self._path.name, cause=cause)

    def _replace_with(self, new: str) -> None:
        text = self._read()
        if text.count(self._added) != 1:
            raise self._error("integration.not_saved.changed_meanwhile")
        self._write(text.replace(self._added, new))
        self._added = new

    def _render(self, automations: Sequence[Mapping[str, Any]]) -> str:
        if self._indent is None:
            return "".join(f"{json.dumps(row, ensure_ascii=False)}, " for row in automations)
        # One by one, or a part that two share would be written as an anchor and its alias.
        text = "".join(dump([row]) for row in automations)
        return textwrap.indent(text, " " * self._indent).replace("\n", self._newline)

    def _parse(self, text: str) -> yaml.Node | None:
        """Parse only the structure. No tag is followed, so no secret is read."""
        try:
            root: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
        except yaml.YAMLError as error:
            raise self._error("integration.not_saved.invalid_yaml") from error
        if root and not isinstance(root, yaml.SequenceNode) and not root.tag.endswith(":null"):
            raise self._error("integration.not_saved.not_a_list")
        return root

    def _read(self) -> str:
        try:
            return self._path.read_bytes().decode()
        except FileNotFoundError:
            return ""
        except (OSError, UnicodeDecodeError) as error:
            raise self._error("integration.not_saved.unreadable", error) from error

    def _write(self, text: str) -> None:
        """Write atomically, through a symbolic link, and keep the file's permissions."""
        target = self._path.resolve()
        try:
            mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else _NEW_FILE_MODE
            write_utf8_file_atomic(str(target), text.encode(), private=True, mode="wb")
            target.chmod(mode)
        except (OSError, HomeAssistantError) as error:
            raise self._error("integration.not_saved.unwritable", error) from error


def _items(root: yaml.Node | None) -> list[Any]:
    return list(map(_plain, root.value)) if isinstance(root, yaml.SequenceNode) else []


def _plain(node: yaml.Node) -> Any:
    """A node as values that can be compared. The file's last line may gain a line break."""
    if isinstance(node, yaml.MappingNode):
        return [(_plain(key), _plain(value)) for key, value in node.value]
    if isinstance(node, yaml.SequenceNode):
        return tuple(map(_plain, node.value))
    return node.value.rstrip("\n")
