"""Turns a confirmed pattern or a daily routine into an automation, for the user to review.

drafts    Which findings can be drafted, and the draft itself
triggers  A draft's triggers and conditions
actions   The action that brings an event about
safety    What is never drafted, such as opening an entrance
backtest  How often a draft would have fired, and been right

The sentences are in `text/en/suggestions.toml`.
"""

from .drafts import can_draft, draft_automation
from .finding import find_suggestions

__all__ = ["can_draft", "draft_automation", "find_suggestions"]
