"""Sends what is due, notes each send, and tries again what failed."""

import asyncio
from collections.abc import Awaitable, Coroutine, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from homeassistant.core import CALLBACK_TYPE, CoreState, HassJob, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.util.hass_dict import HassKey

from ..configuration.settings import choice_of
from ..const import DOMAIN, LOGGER
from ..coordinator import RhythmsCoordinator
from ..engine.model.clock import MINUTE
from ..engine.model.findings import Json
from ..engine.report.week import weekly_summary
from ..errors import NotSent, RequestRefused, StoreUnavailable
from ..language import home_text
from ..repairs import async_report_targets_gone
from ..runtime.shared_task import SharedTask
from ..runtime.system_clock import now
from . import notices
from .deliveries import DeliveriesFile, Delivery
from .plan import Due, Plan, Step, is_urgent
from .targets import Target, async_targets

NOTIFIER: HassKey[Notifier] = HassKey(f"{DOMAIN}_notifier")
# The wait doubles after each try. Judgements: a phone is soon back on the Wi-Fi, and a mail server
# that is down for days should not be asked every minute.
FIRST_WAIT_SECONDS = 1 * MINUTE
LONGEST_WAIT_SECONDS = 15 * MINUTE

_NOTICES = {
    Step.ALERT: notices.alert_notice,
    Step.ESCALATION: notices.escalation_notice,
    Step.ENDING: notices.ending_notice,
}


class _Retry(NamedTuple):
    at: float
    wait_seconds: float


class Notifier:
    """Goes through the plan whenever the coordinator publishes, and when its next step is due."""

    def __init__(self, coordinator: RhythmsCoordinator) -> None:
        self._hass = hass = coordinator.hass
        self._entry = entry = coordinator.config_entry
        self._coordinator = coordinator
        self.choice = choice_of(entry)
        if not coordinator.settings.enabled:  # "Nothing was noticed" would be false comfort.
            self.choice = replace(self.choice, weekly_summary=False)
        self._file = DeliveriesFile(hass)
        self._task = SharedTask(hass, entry, "notifying", self._async_send_all_due)
        self._retries: dict[object, _Retry] = {}
        self._cancel_timer: CALLBACK_TYPE | None = None
        self._stopped = False
        self._shown: Json | None = None

    async def async_start(self) -> None:
        """Read what has been sent, and follow the coordinator until the entry unloads."""
        await self._file.async_load()
        self._hass.data[NOTIFIER] = self
        self._entry.async_on_unload(self._coordinator.async_add_listener(self._async_wake))
        self._entry.async_on_unload(self._async_stop)

    def was_told(self, alert_id: str, user_id: str | None) -> bool:
        """Return whether an alert was sent to a phone of this user's."""
        followed, targets = self._file.deliveries.alerts.get(alert_id), async_targets(self._hass)
        phones = (
            (targets[name].phone for name in followed.told if name in targets) if followed else ()
        )
        return any(phone and phone.user_id == user_id for phone in phones)

    def status(self) -> Json:
        """Return the names of those who are told first, and the targets that cannot be reached."""
        targets, iso = async_targets(self._hass), self._coordinator.clock.iso_or_none
        names = {
            name: targets[name].name if name in targets else name for name in self.choice.targets
        }
        failing = {
            name: row.failing_since for name, row in self._file.deliveries.recipients.items()
        }
        gone = self._gone(targets)
        return {
            "told": [names[name] for name in self.choice.notify_targets],
            "failures": [
                {
                    "id": name,
                    "name": names[name],
                    "reason": "gone" if name in gone else "failed",
                    "since": iso(failing.get(name)),
                }
                for name in names
                if name in gone or failing.get(name)
            ],
        }

    async def async_send_test(self, target_ids: Sequence[str] | None, urgent: bool) -> None:
        """Send a test to these targets or else to all that are chosen. Raise if one fails."""
        if not (target_ids := target_ids or self.choice.targets):
            raise RequestRefused("nobody_chosen")
        targets, notice = (
            async_targets(self._hass),
            notices.trial_notice(home_text(self._hass), urgent),
        )

        async def reached(name: str) -> bool:
            return name in targets and await self._async_try(
                name, targets[name].async_send(self._hass, notice)
            )

        names = list(dict.fromkeys(target_ids))
        outcomes = await asyncio.gather(*map(reached, names))
        self._async_wake()
        if failed := [name for name, sent in zip(names, outcomes, strict=True) if not sent]:
            raise NotSent([targets[name].name if name in targets else name for name in failed])

    @callback
    def _async_wake(self, _: object = None) -> None:
        # Until Home Assistant is running, the targets' integrations may not be loaded.
        if self._hass.state is CoreState.running and not self._stopped:
            self._task.async_request()

    @callback
    def _async_stop(self) -> None:
        self._stopped = True
        self._async_wake_at(None)
        del self._hass.data[NOTIFIER]

    @callback
    def _async_wake_at(self, moment: float | None) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        if moment is not None and not self._stopped:
            job = HassJob(self._async_wake, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self._hass, max(moment - now(), 0), job)

    async def _async_send_all_due(self) -> None:
        if self._coordinator.health.clock_doubted:
            return
        targets = async_targets(self._hass)
        due = [row for at, row in self._plan(targets) if at <= now()]
        await asyncio.gather(
            *(
                self._async_send_in_turn(targets.get(name), [r for r in due if r.target_id == name])
                for name in self.choice.targets
            )
        )
        self._async_wake_at(min((at for at, _ in self._plan(targets)), default=None))
        await self._file.async_save()
        async_report_targets_gone(self._hass, self._gone(targets))
        before, self._shown = self._shown, self.status()
        if before is not None and before != self._shown:
            self._coordinator.async_update_listeners()

    def _plan(self, targets: dict[str, Target]) -> list[tuple[float, Due]]:
        """All that is to be sent, each with the moment of its next try."""
        phones = frozenset(name for name, target in targets.items() if target.phone)
        plan = Plan(self.choice, self._coordinator.clock, self._file.deliveries, phones, now())
        alerts = self._coordinator.data.alerts
        plan.take_note(alerts)
        due = list(plan.all_due(alerts))
        self._retries = {key: self._retries[key] for key in map(_key, due) if key in self._retries}
        retry_at = {key: retry.at for key, retry in self._retries.items()}
        return [(max(row.at, retry_at.get(_key(row), 0)), row) for row in due]

    def _gone(self, targets: dict[str, Target]) -> list[str]:
        """The chosen targets that do not exist. Just after a start, one may still be on its way."""
        starting = self._coordinator.health.starting
        return [name for name in self.choice.targets if name not in targets and not starting]

    async def _async_send_in_turn(self, target: Target | None, rows: list[Due]) -> None:
        for due in rows:
            if self._stopped or self._hass.is_stopping:
                return
            if not (target and await self._async_uncancelled(self._async_send(target, due))):
                before = self._retries.get(_key(due))
                wait = 2 * before.wait_seconds if before else FIRST_WAIT_SECONDS
                wait = min(wait, LONGEST_WAIT_SECONDS)
                self._retries[_key(due)] = _Retry(now() + wait, wait)

    async def _async_uncancelled(self, work: Coroutine[Any, Any, bool]) -> bool:
        """An unload or a stop waits for this, so that what is sent is also noted as sent."""
        return await asyncio.shield(self._entry.async_create_task(self._hass, work))

    async def _async_send(self, target: Target, due: Due) -> bool:
        """Send one thing and note that. Return whether it went."""
        deliveries, alert = self._file.deliveries, due.alert
        if alert is None:
            try:
                summary = await self._coordinator.async_read(weekly_summary, store_first=False)
            except StoreUnavailable:
                return False
            send = target.async_send(self._hass, notices.summary_notice(summary))
        else:
            send = self._async_tell(target, due.step, alert)
        if not await self._async_try(target.id, send):
            return False
        if alert is None:
            deliveries.recipients[target.id].summary_at = now()
        else:
            ended = due.step in (Step.ENDING, Step.REMOVAL)
            deliveries.alerts[alert["id"]].told[target.id] = Delivery(
                now(), is_urgent(alert), ended
            )
        await self._file.async_save()
        return True

    async def _async_tell(self, target: Target, step: Step, alert: Json) -> None:
        last = self._file.deliveries.alerts[alert["id"]].told.get(target.id)
        # iOS lets nothing replace a critical notification, but does let it be removed.
        is_critical = target.phone and target.phone.is_apple and last and last.urgent
        if step is Step.REMOVAL or (step is Step.ENDING and is_critical):
            await target.async_remove(self._hass, alert["id"])
        if step is not Step.REMOVAL:
            await target.async_send(self._hass, _NOTICES[step](home_text(self._hass), alert))

    async def _async_try(self, target_id: str, send: Awaitable[None]) -> bool:
        """Return whether a send succeeded, and note that if its target is chosen."""
        recipient = self._file.deliveries.recipients.get(target_id)
        try:
            await send
        except Exception as error:  # Each integration raises errors of its own.
            if recipient is None or recipient.failing_since is None:
                LOGGER.warning("A notification to %s failed: %r", target_id, error)
            if recipient:
                recipient.failing_since = recipient.failing_since or now()
            return False
        if recipient:
            recipient.failing_since = None
        return True


def notification_status(coordinator: RhythmsCoordinator) -> Json:
    """Return the notifier's `status`, which is empty while the entry unloads."""
    notifier = coordinator.hass.data.get(NOTIFIER)
    return notifier.status() if notifier else {"told": [], "failures": []}


def _key(due: Due) -> object:
    """What a retry is of. An alert that turns urgent does not wait for an earlier try's turn."""
    return due.target_id, due.step, due.alert and (due.alert["id"], due.alert["priority"])
