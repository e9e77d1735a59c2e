"""Retakes the pictures in docs/images from a running demo, whose address is the argument."""

import shutil
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from demo.client import Client
from demo.configuration import ADMIN
from tests.browser.tab import PATIENCE_MS, VIEWS, Tab

FOLDER = Path(__file__).parents[2] / "docs" / "images"
WIDTH, HEIGHTS, USUAL_HEIGHT = 1280, {"Days": 1440, "Patterns": 1140, "Routines": 1085}, 1000
PHONE_VIEWS, PHONE_WIDTH, PHONE_HEIGHT, GAP = ("Now", "Days", "Patterns"), 390, 800, 10


def picture(tab, view, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.open(f"/home-rhythms/{view.lower()}")
    tab.show(view)
    tab.page.mouse.move(0, 0)
    return Image.open(BytesIO(tab.page.screenshot(animations="disabled"))).convert("RGB")


def save(image, name):
    """With a palette, which takes a third of the space."""
    small = image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(FOLDER / f"{name}.png", optimize=True)


def main(address):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        user = Client(address, ADMIN)
        desktop, phone = Tab(browser, user), Tab(browser, user, phone=True, dark=True)
        for view in VIEWS:
            save(picture(desktop, view, WIDTH, HEIGHTS.get(view, USUAL_HEIGHT)), view.lower())
        step = PHONE_WIDTH + GAP
        row = Image.new("RGB", (step * len(PHONE_VIEWS) - GAP, PHONE_HEIGHT), "grey")
        for index, view in enumerate(PHONE_VIEWS):
            row.paste(picture(phone, view, PHONE_WIDTH, PHONE_HEIGHT), (step * index, 0))
        save(row, "phone")


if __name__ == "__main__":
    main(sys.argv[1])
