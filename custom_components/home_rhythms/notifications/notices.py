"""What a notification says, and how each companion app is asked to show it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from html import escape
from urllib.parse import urlencode

from ..const import DOMAIN, PANEL_PATH
from ..engine.model.findings import Json
from ..engine.model.situations import Priority
from ..engine.text import PLAIN, Writer

NOW_VIEW = f"/{PANEL_PATH}/now"
BUTTON_PREFIX = f"{DOMAIN.upper()}:"
"""A button's action is this, its answer, a colon and the alert's id. iOS returns nothing else."""

# Android shows no more than this.
ANDROID_BUTTONS = 3
# The answer that it then lacks, and which the panel still offers. Possible harm should not be
# declared normal from a lock screen, and a notable alert can simply be left there for later.
_SPARED = {Priority.URGENT: "normal", Priority.NOTABLE: "snoozed"}
# The endings that say that the cause is over, unlike a missed dose or a sensor that was left out.
_ALL_WELL = ("ended", "resumed", "done")


class Volume(Enum):
    """How much a notification may disturb."""

    SILENT = auto()
    USUAL = auto()
    ALARM = auto()
    """It rings even on a phone that is muted."""


@dataclass(frozen=True, slots=True)
class Notice:
    """One notification. On a phone, it replaces an earlier one about the same `topic`."""

    topic: str
    title: str
    message: str
    volume: Volume = Volume.USUAL
    link: str = NOW_VIEW
    answers: Mapping[str, str] = field(default_factory=dict)
    """Its buttons' titles, by what they answer to the alert whose id is the `topic`."""

    def for_apple(self) -> Json:
        """Return the data for the notify action of an iPhone, iPad or Mac."""
        data = {"tag": _tag(self.topic), "url": self.link, "push": _APPLE_PUSH[self.volume]}
        if self.volume is Volume.SILENT:  # Or it would still show and sound while the app is open.
            data["presentation_options"] = ["badge"]
        data |= self._buttons(self.answers)
        return {"title": self.title, "message": self.message, "data": data}

    def for_android(self) -> Json:
        """Return the data for the notify action of an Android device, which reads text as HTML."""
        answers = tuple(self.answers)
        if len(answers) > ANDROID_BUTTONS:
            spared = _SPARED[Priority.URGENT if self.volume is Volume.ALARM else Priority.NOTABLE]
            answers = tuple(answer for answer in answers if answer != spared)
        data = {"tag": _tag(self.topic), "clickAction": self.link, **_android_channel(self.volume)}
        return {
            "title": escape(self.title, quote=False),
            "message": escape(self.message, quote=False),
            "data": data | self._buttons(answers),
        }

    def _buttons(self, answers: Iterable[str]) -> Json:
        actions = [
            {
                "action": f"{BUTTON_PREFIX}{answer}:{self.topic}",
                "title": self.answers[answer],
            }
            for answer in answers
        ]
        return {"actions": actions} if actions else {}


_APPLE_PUSH: dict[Volume, Json] = {
    Volume.SILENT: {"sound": "none", "interruption-level": "passive"},
    Volume.USUAL: {"interruption-level": "active"},
    Volume.ALARM: {
        "sound": {"name": "default", "critical": 1, "volume": 1.0},
        "interruption-level": "critical",
    },
}


def _android_channel(volume: Volume) -> Json:
    """A channel keeps the importance with which it was first used, so each volume has its own.

    The phone knows a channel and the user's settings for it by its name, so that stays English.
    """
    if volume is Volume.SILENT:
        return {"channel": PLAIN.say("notification.channel.silent"), "importance": "low"}
    # Without these, a phone that lies still holds a notification back until it is picked up.
    at_once = {"priority": "high", "ttl": 0}
    if volume is Volume.ALARM:
        return {"channel": "alarm_stream", "importance": "high", **at_once}
    return {"channel": PLAIN.say("notification.channel.usual"), **at_once}


def _tag(topic: str) -> str:
    return f"{DOMAIN}_{topic}"


def removal(topic: str) -> Json:
    """Return the data with which either app removes the notification about a topic."""
    return {"message": "clear_notification", "data": {"tag": _tag(topic)}}


def alert_notice(text: Writer, alert: Json) -> Notice:
    """Return the notice of an alert, with a button for each answer that it allows."""
    volume = Volume.ALARM if alert["priority"] == Priority.URGENT else Volume.USUAL
    answers = {answer: text.show(answer, "notification.button") for answer in alert["answers"]}
    return Notice(alert["id"], alert["title"], alert["summary"], volume, _link(alert), answers)


def escalation_notice(text: Writer, alert: Json) -> Notice:
    """Return the notice for the second person, which says that nobody has answered."""
    message = text.say("notification.unanswered", summary=alert["summary"])
    return replace(alert_notice(text, alert), message=message)


def ending_notice(text: Writer, alert: Json) -> Notice:
    """Return the all-clear or, if the alert ended without all being well, the notice of that."""
    key = "notification.all_clear" if alert["ending"] in _ALL_WELL else "notification.closed"
    title = text.say(key, title=alert["title"])
    return Notice(alert["id"], title, alert["summary"], Volume.SILENT, _link(alert))


def summary_notice(summary: Json) -> Notice:
    """Return the notice of the weekly summary."""
    return Notice("week", summary["title"], summary["message"])


def trial_notice(text: Writer, urgent: bool) -> Notice:
    """Return the test message, which is as loud as an urgent or a notable alert."""
    title, message = text.say("notification.test.title"), text.show(urgent, "notification.test")
    return Notice("test", title, message, Volume.ALARM if urgent else Volume.USUAL)


def _link(alert: Json) -> str:
    return f"{NOW_VIEW}?{urlencode({'alert': alert['id']})}"
