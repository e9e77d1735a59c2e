"""Self-contained web pages with the panel's pictures: all that was found, and the summary."""

import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from ..detectors.occupancy.baseline import DAYS_NEEDED
from ..model.clock import DAY
from ..model.findings import Json
from ..model.spans import Spans
from ..scene import Scene
from ..scoring.slot_ranges import LEAST_DAYS
from ..stats.flurries import MIN_OCCASIONS
from ..suggestions.suggestion import Suggestion
from . import pages
from .alert_pages import alerts_page
from .day_pages import days_overview, summary_page
from .patterns import READY_AFTER_DAYS

# Enough to judge the product by, and few enough for a phone to draw. `--json` lists everything.
MOST_SHOWN = 48
# The days that a routine's picture shows: four of each weekday.
ROUTINE_DAYS = 28
# The days that a sensor's chart shows. A judgement: with more, a single day is hard to make out.
APPLIANCE_DAYS = 14
# The nights and outings that are drawn: half a year, which is as far back as a trend looks.
MOST_DAYS = 182
# By part of the report, the observed days before it has anything. The last three are roughly so.
DAYS_BEFORE = {
    "routines": MIN_OCCASIONS,
    "patterns": READY_AFTER_DAYS,
    "appliances": LEAST_DAYS,
    "rooms": DAYS_NEEDED,
    "timeline": 21,
    "sequences": 28,
    "suggestions": 28,
}

# The policy lets nothing run but our script, and nothing be loaded at all.
_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<title>{title}</title>
</head>
<body style="margin: 0">
<noscript>{needs_script}</noscript>
<script type="application/json" id="report">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def render_report(scene: Scene, title: str, suggestions: Iterable[Suggestion] = ()) -> str:
    """The page, to be saved as UTF-8. `suggestions` are those of `find_suggestions`."""
    first: dict[str, Any] = {"offset": 0, "limit": MOST_SHOWN}
    extent = scene.history.store.timeline.extent()
    observed = Spans.union(scene.history.observed(key, 0) for key in scene.history.entities)
    report = {
        "title": title,
        "time_zone": str(scene.clock.zone),
        "start": scene.clock.iso(min(extent[0], scene.now) if extent else scene.now),
        "end": scene.clock.iso(scene.now),
        "entities": pages.followed_page(scene, offset=0, limit=0)["total"],
        "observed_days": round(observed.seconds / DAY),
        "days_needed": DAYS_BEFORE,
        "alerts": alerts_page(scene, group="open", **first),
        "cleared_alerts": alerts_page(scene, group="cleared", **first),
        "open": pages.findings_page(scene, group="open", **first),
        "earlier": pages.findings_page(scene, group="earlier", **first),
        "days": days_overview(scene, days=MOST_DAYS),
        "sequences": pages.sequences_page(scene, **first),
        "suggestions": pages.suggestions_page(scene, suggestions, **first),
        "patterns": pages.patterns_page(scene, folded=False, **first),
        "folded_patterns": pages.patterns_page(scene, folded=True, **first),
        "routines": pages.routines_page(scene, days=ROUTINE_DAYS, **first),
        "rooms": pages.rooms_page(scene, area=None, **first),
        "appliances": pages.appliances_page(scene, days=APPLIANCE_DAYS, **first),
        "timeline": pages.timeline_page(scene, **first),
    }
    return _render(scene, title, report)


def render_summary(scene: Scene, summary: Json) -> str:
    """The page to print of what `get_summary` gave, to be saved as UTF-8."""
    return _render(scene, summary["title"], summary_page(scene, summary))


def _render(scene: Scene, title: str, content: Json) -> str:
    # With no "<" left, no name can end the element that holds the data.
    data = json.dumps(content, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    script = Path(__file__).with_name("report.js").read_text(encoding="utf-8")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return _PAGE.format(
        language=scene.style.language,
        title=escape(title),
        needs_script=escape(scene.text.say("cli.needs_script")),
        data=data,
        script=script,
        digest=digest,
    )
