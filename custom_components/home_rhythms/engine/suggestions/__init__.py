"""Automations for the user to review: suggested unasked, or drafted from a finding.

automation     What an automation is. From it come:
configuration    Home Assistant's configuration, with `triggers` and `actions`
wording          Its sentences
runs, backtest   When it would have run in the `past`, and whether that was right
finding        Gathers every `suggestion`
habits         Which things get one, leaving out `machines` and the members of `groups`
fitting        The search for an automation, with `timetables` and `conditions`, and its test
existing       What is the matter with the automations that a home has
drafts         Which findings can be drafted, and the draft itself
safety         What is never offered; `hazards` and `doors` say what needs care

The sentences are in `text/en/suggestions.toml`.
"""

from .drafts import can_draft, draft_automation
from .finding import find_suggestions

__all__ = ["can_draft", "draft_automation", "find_suggestions"]
