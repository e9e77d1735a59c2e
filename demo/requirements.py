"""Prints the packages that the installed Home Assistant needs in order to boot the demo.

Home Assistant would install them itself on first use, but the demo may not reach the network.
"""

import json
from importlib.resources import files

from homeassistant.bootstrap import DEFAULT_INTEGRATIONS

from .launch import AUDIO_MODULES, CALLS_OUT

CONFIGURED = ("recorder", "history", "logbook", "conversation", "assist_pipeline")
# Never set up here, but imported by integrations that are.
IMPORTED = ("hassio",)


def requirements() -> set[str]:
    pending = [*(DEFAULT_INTEGRATIONS - CALLS_OUT), *CONFIGURED, *IMPORTED]
    seen: set[str] = set()
    found: set[str] = set()
    while pending:
        if (domain := pending.pop()) not in seen:
            seen.add(domain)
            path = files("homeassistant") / "components" / domain / "manifest.json"
            manifest = json.loads(path.read_text(encoding="utf-8"))
            pending += manifest.get("dependencies", [])
            found.update(manifest.get("requirements", []))
    return {name for name in found if not name.replace("-", "_").startswith(AUDIO_MODULES)}


if __name__ == "__main__":
    print("\n".join(sorted(requirements())))
