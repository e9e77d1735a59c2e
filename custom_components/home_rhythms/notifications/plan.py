"""What is due to whom and when, from the alerts and from what has been sent.

Nothing is queued. All is worked out anew each time, so a restart loses and repeats nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from ..engine.alerts import Answer
from ..engine.model.clock import DAY, HOUR, MINUTE, WEEK, Clock, weekday
from ..engine.model.findings import Json
from ..engine.model.situations import Priority, Situation
from .choice import Choice
from .deliveries import Deliveries, Followed, Recipient

# Sunday at 18:00, when a household is likely to be in and to have a minute.
SUMMARY_WEEKDAY, SUMMARY_TIME = 6, 18 * HOUR
# One that could not be sent by then is no longer about the week that has just ended.
SUMMARY_LATEST_SECONDS = 2 * DAY
# Far longer than learning anew takes, during which an alert can be missing.
MISSING_SECONDS = DAY
# These can be over in a moment, and still need a look. So they count as open until they are
# answered, or for this long after the escalation would be due.
_HAPPENINGS = (Situation.DOOR_AT_ODD_HOUR, Situation.SOMEONE_IN)
HAPPENING_SECONDS = 30 * MINUTE
_ENDED_BY_USER = (*Answer, "dismissed")


class Step(Enum):
    """What a target can be sent."""

    ALERT = auto()
    ESCALATION = auto()
    ENDING = auto()
    REMOVAL = auto()
    """The alert was answered away, so the other phones need not show it any more."""
    SUMMARY = auto()


@dataclass(frozen=True, slots=True)
class Due:
    """One thing to send, at a moment that may be past."""

    at: float
    target_id: str
    step: Step
    alert: Json | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """The plan at one moment. `phones` has the ids of the targets that can be told silently."""

    choice: Choice
    clock: Clock
    deliveries: Deliveries
    phones: frozenset[str]
    now: float

    def take_note(self, alerts: list[Json]) -> None:
        """Bring the deliveries up to date with who is chosen and with the engine's alerts."""
        stored = self.deliveries
        stored.recipients = {
            name: stored.recipients.get(name) or Recipient(self.now) for name in self.choice.targets
        }
        for alert in alerts:
            if alert["is_news"] and stored.recipients:
                stored.alerts.setdefault(alert["id"], Followed())
        listed = {alert["id"]: alert for alert in alerts}
        for name, followed in list(stored.alerts.items()):
            if name in listed:
                self._follow(listed[name], followed)
            elif followed.missing_since is None:
                followed.missing_since = self.now
            elif self.now - followed.missing_since > MISSING_SECONDS:
                del stored.alerts[name]

    def all_due(self, alerts: list[Json]) -> Iterator[Due]:
        """Yield what is to be sent now or later, in the order of the alerts. `take_note` first."""
        for alert in alerts:
            if followed := self.deliveries.alerts.get(alert["id"]):
                next_step = self._after_clearing if followed.cleared else self._while_open
                yield from filter(
                    None, (next_step(alert, followed, n) for n in self.choice.targets)
                )
        if self.choice.weekly_summary:
            yield from map(self._summary, self.choice.notify_targets)

    def _follow(self, alert: Json, followed: Followed) -> None:
        followed.missing_since = None
        if not (alert["open"] or self._still_needs_a_look(alert)):
            followed.cleared = True
        elif alert["is_news"]:  # While the past is learned anew, an old alert is open once more.
            followed.cleared = False
        awake_from = _moment(alert["snoozed_until"])
        if followed.cleared or not is_urgent(alert) or self.now < awake_from:
            followed.unanswered_since = None
        elif followed.unanswered_since is None:
            followed.unanswered_since = self.now

    def _still_needs_a_look(self, alert: Json) -> bool:
        until = _moment(alert["cleared_at"]) + self._escalation_seconds + HAPPENING_SECONDS
        is_happening = is_urgent(alert) and alert["situation"] in _HAPPENINGS
        is_answered = alert["answer"] or alert["ending"] in _ENDED_BY_USER
        return is_happening and not is_answered and self.now < until

    def _while_open(self, alert: Json, followed: Followed, target_id: str) -> Due | None:
        last, urgent = followed.told.get(target_id), is_urgent(alert)
        at = _moment(alert["snoozed_until"])
        if last is None or not last.ended:  # Whoever had an all-clear must hear that it is back.
            is_answered = alert["answer"] not in (None, Answer.SNOOZED)
            if is_answered or (last and last.at >= at and last.urgent >= urgent):
                return None
        if target_id in self.choice.notify_targets or (last and not last.ended):
            return Due(at if urgent else self._not_quiet(at), target_id, Step.ALERT, alert)
        if followed.unanswered_since is None:
            return None
        at = followed.unanswered_since + self._escalation_seconds
        return Due(at, target_id, Step.ESCALATION, alert)

    def _after_clearing(self, alert: Json, followed: Followed, target_id: str) -> Due | None:
        last = followed.told.get(target_id)
        if alert["open"] or (last and last.ended):
            return None
        if alert["ending"] in _ENDED_BY_USER:
            return Due(self.now, target_id, Step.REMOVAL, alert) if last else None
        if last is None:
            # An urgent alert that was over before it could be sent is still worth knowing of.
            was_chosen = self.deliveries.recipients[target_id].chosen_at <= _moment(
                alert["raised_at"]
            )
            is_first = target_id in self.choice.notify_targets
            if not (is_urgent(alert) and was_chosen and is_first and not alert["answer"]):
                return None
        # Only a phone can be told silently. But whoever was woken should not be left to worry.
        at_once = target_id in self.phones or (last and last.urgent)
        return Due(
            self.now if at_once else self._not_quiet(self.now), target_id, Step.ENDING, alert
        )

    def _summary(self, target_id: str) -> Due:
        recipient, today = self.deliveries.recipients[target_id], self.clock.day(self.now)
        day = today - (weekday(today) - SUMMARY_WEEKDAY) % 7
        after = max(recipient.chosen_at, recipient.summary_at, self.now - SUMMARY_LATEST_SECONDS)
        if self.clock.at(day, SUMMARY_TIME) <= after:
            day += WEEK // DAY
        return Due(self._not_quiet(self.clock.at(day, SUMMARY_TIME)), target_id, Step.SUMMARY)

    def _not_quiet(self, moment: float) -> float:
        return self.choice.outside_quiet_hours(self.clock, max(moment, self.now))

    @property
    def _escalation_seconds(self) -> float:
        return self.choice.escalation_minutes * MINUTE


def is_urgent(alert: Json) -> bool:
    """Return whether an alert's priority is urgent."""
    return bool(alert["priority"] == Priority.URGENT)


def _moment(text: str | None) -> float:
    return datetime.fromisoformat(text).timestamp() if text else 0.0
