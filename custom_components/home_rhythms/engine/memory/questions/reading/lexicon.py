"""What people call the taxonomy's words."""

from collections.abc import Iterable

from ....extract.taxonomy import WORDS

_GO, _COME = "go/goes/went/gone/going", "come/comes/came/coming"
_GET = "get/gets/got/gotten/getting"
_START = "start/starts/started/starting/begin/begins/began/begun"
_STOP = "stop/stops/stopped/stopping/finish/finishes/finished/finishing/end/ends/ended"
_ACTIVE = "on started playing heating cooling"
_INACTIVE = "off finished stopped idle docked"
_SENSED = "motion_detected detected occupied"

# Taxonomy words, and the ways of saying them. A slash gives choices for one word of a phrase.
_EVENT_PHRASES = {
    "opened": "opened/opens/opening/openings/reopen/reopened, open/opened up, raise/raised/lifted, "
    f"open/opened and close/closed, {_GO} from closed to open",
    "closed": "close/closes/closing/closings/closure/closures/shuts/shutting, lower/lowered",
    "locked": "lock/locks/locking, lock/locked up",
    "unlocked": "unlock/unlocks/unlocking",
    "jammed": "jam/jams/jamming",
    "motion_detected": "motion/movement/movements, move/moved/moving",
    f"{_SENSED} triggered pressed on opened": "trigger/triggers/triggered/trip/tripped/fire/fired",
    "detected": "vibrate/vibrated/vibration/shake/shook/noise",
    "vacated": f"vacate/clear/clears/cleared, {_GET} up/out",
    "occupied": "occupy, sit/sat/sitting/sleep/slept",
    "battery_low": f"low/flat, run/ran/running low/out/flat, {_GO} low/flat, die/died",
    "outage": f"outage/outages/disconnect/disconnects/drop/drops/dropped/fail/failed, "
    f"{_GO} offline, drop/dropped out, lose/lost, lose/lost connection",
    "outage closed set": f"{_GO} down",
    "recovery": f"recover/recovered/restored/recovery/reconnect/reconnected, {_COME} back "
    f"up/online, "
    f"{_COME} online",
    "recovery opened rose": f"{_GO}/{_COME} up",
    "pending": "falter/faltered",
    f"{_ACTIVE} rain_started": f"{_START}, {_START} up",
    f"{_INACTIVE} rain_stopped": f"{_STOP}, {_STOP} running/washing",
    "rain_stopped": f"{_STOP} raining",
    "idle": f"{_STOP} heating/cooling",
    "finished docked": "complete/completed/completion/conclude/concluded/done",
    f"{_ACTIVE} armed {_SENSED} activated": "activate/activated/activation/activations",
    f"{_ACTIVE} armed": f"{_GO}/{_COME}/kick/kicked on, kick/kicked in, enable/enabled",
    f"{_INACTIVE} disarmed": "deactivate/deactivated/disable/disabled, shut off/down",
    f"{_INACTIVE} triggered {_SENSED} pressed": f"{_GO} off",
    f"triggered {_SENSED} left": "set/sets off",
    "started on": "cycle/cycles/runs",
    "arrived": f"arrive/arrives/arrived/arriving/arrival/arrivals, "
    f"{_COME}/{_GET}/arrive/arrived/arriving/return/returned home/in, {_COME}/{_GET} back home, "
    "make/made it home/back, turn/turned/show/showed up",
    f"arrived {_ACTIVE}": _COME,  # Its "on" may have gone with the day: "came on Monday".
    "arrived recovery docked": f"return/returns/returned, {_COME}/{_GET} back",
    "left vacated": "leave/leaves/left/leaving",
    "left": f"depart/departed/departure/departures, leave/leaves/left/leaving home/house, "
    f"leave/leaves/left/leaving the house/flat/apartment, {_GO} away, "
    "head/heads/headed/pop/pops/popped/nip/nipped/step/stepped out, head/heads/headed off",
    "left off outage": f"{_GO} out",
    "stopped": f"pause/pauses, {_STOP} playing",
    "armed": "arm/arms/arming/armings",
    "armed set activated": "set",
    "set": "sets/sunset/sundown",
    "rose": "rise/rises/rose/risen/sunrise",
    "disarmed": "disarm/disarms/disarming/unset",
    "triggered": "sound/sounded",
    "pressed on": "press/presses/pressed/push/pushes/pushed/click/clicked/ring/rings/rang/rung"
    "/ringing",
    "docked": f"dock/docks/docking, {_STOP} cleaning",
}
# These can also name a state that lasts: "was it open?", "did it rain?".
_STATE_PHRASES = {
    "opened": "open/ajar",
    "closed": "closed/shut",
    "locked": "locked/bolted",
    "unlocked": "unlocked/unbolted",
    "jammed": "jammed/stuck",
    "occupied motion_detected": "occupied",
    "vacated": "vacated/vacant/unoccupied/empty/free",
    "outage": "offline/disconnected/unreachable/downtime",
    "outage closed set": "down",
    "recovery": "online/connected",
    "recovery opened rose": "up",
    "pending": "pending",
    f"{_ACTIVE} armed": "on",
    f"{_ACTIVE} {_SENSED} armed": "active",
    f"{_INACTIVE} disarmed": "off/inactive",
    "arrived": "home/back, at/back home, in/at the house",
    "left": "away/gone, away from home, out of the house",
    "left outage off": "out",
    "stopped": "paused",
    "idle": "idle",
    "armed": "armed",
    "disarmed": "disarmed",
    "docked": "docked",
    "on": "lit",
}
_LASTING_PHRASES = {
    _ACTIVE: "run/ran/running/operate/operated/operating/runtime",
    "playing": "play/plays/played/playing/watch/watched/watching",
    "heating": "heat/heats/heated/heating",
    "cooling": "cool/cools/cooled/cooling",
    "rain_started": "rain/rains/rained/raining/rainy",
}
_SENSING = (
    "detect/detects/detected/detection/detections/sense/sensed/senses/notice/noticed/see/saw/seen"
    "/observed, pick/picked up"
)


def _expand(table: dict[str, str]) -> dict[str, frozenset[str]]:
    meanings: dict[str, frozenset[str]] = {}
    for words, patterns in table.items():
        for pattern in patterns.split(", "):
            phrases = [""]
            for choices in pattern.split():
                phrases = [f"{a} {b}".strip() for a in phrases for b in choices.split("/")]
            meanings |= dict.fromkeys(phrases, frozenset(words.split()))
    return meanings


def with_own_names(
    verbs: dict[str, frozenset[str]], words: Iterable[str]
) -> dict[str, frozenset[str]]:
    """The verbs, and the own name of each event word that none of them means."""
    unsaid = {*words} - frozenset().union(*verbs.values()) - {""}
    names = {word.replace("_", " "): word for word in sorted(unsaid)}
    return verbs | {name: verbs.get(name, frozenset()) | {word} for name, word in names.items()}


STATE_VERBS = _expand(_STATE_PHRASES)
LASTING_VERBS = _expand(_LASTING_PHRASES)
SENSING_VERBS = _expand({f"{_SENSED} on": _SENSING})
VERBS = with_own_names(_expand(_EVENT_PHRASES) | STATE_VERBS | LASTING_VERBS | SENSING_VERBS, WORDS)
"""Each phrase, and the taxonomy words that it can mean."""
ACTIVE_WORDS, INACTIVE_WORDS = frozenset(_ACTIVE.split()), frozenset(_INACTIVE.split())
MAIN_WORDS = frozenset(
    {"opened", "motion_detected", "occupied", "detected", "on", "playing", "started", "heating"}
    | {"pressed", "battery_low", "activated", "arrived", "left"}
)
"""What a question can mean when it has no verb, or only "used"."""
PRESENCE_WORDS = frozenset({"motion_detected", "occupied"})
"""What is meant by "was anyone in the hall?"."""

SMALL_WORDS = frozenset(
    [
        "the",
        "a",
        "an",
        "my",
        "our",
        "her",
        "his",
        "their",
        "your",
        "its",
        "of",
        "for",
        "in",
        "at",
        "to",
        "by",
        "with",
        "from",
        "it",
        "there",
        "that",
        "this",
        "is",
        "are",
        "was",
        "were",
        "be",
        "been",
        "being",
        "do",
        "does",
        "did",
        "has",
        "have",
        "had",
        "i",
        "we",
        "you",
        "she",
        "he",
        "they",
        "me",
        "us",
        "him",
        "them",
        ",",
        "-",
    ]
)
"""These name nothing, and are understood in any question."""
