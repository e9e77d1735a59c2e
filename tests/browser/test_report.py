"""The pages that `replay --html` and `summary` write, opened from a file."""

from dataclasses import replace
from datetime import UTC, datetime

from playwright.sync_api import expect

from demo.household import simulate
from home_rhythms_engine import replay
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.report.html import render_report, render_summary
from home_rhythms_engine.report.summary import get_summary
from home_rhythms_engine.suggestions import find_suggestions
from tests.browser.paper import sheets
from tests.engine.sequences.routines import ONLY, breakfasts

MARKUP = """</script><!--<b>Tom's</b> "pot" {{ 1 + 1 }} {data}"""


def test_a_short_history_says_how_much_is_needed_in_place_of_empty_parts(open_tab, tmp_path):
    file = tmp_path / "report.html"
    file.write_text(render_report(breakfasts(days=3).replay(ONLY), "Home"), encoding="utf-8")
    page = open_tab().page
    page.goto(file.as_uri())

    expect(page.get_by_role("region").first).to_contain_text("too short")
    needs = page.get_by_role("region", name="With a longer history")
    expect(needs).to_contain_text("3 observed days")
    for name in ("Sequences", "Suggestions"):
        expect(needs.get_by_role("row", name=name)).to_contain_text("4 weeks")
        expect(page.get_by_role("region", name=name, exact=True)).to_have_count(0)


def test_the_report_draws_every_picture_by_itself_and_keeps_names_as_text(open_tab, tmp_path):
    now = datetime(2026, 4, 10, 18, tzinfo=UTC).timestamp()
    recording = simulate(now)
    machine = recording.entities["switch.coffee_machine"]
    entities = {**recording.entities, machine.entity_id: replace(machine, name=MARKUP)}
    engine = replay.load(replace(recording, entities=entities), now, Settings())
    replay.run(engine, now)
    file = tmp_path / "report.html"
    scene = engine.scene(now)
    file.write_text(render_report(scene, MARKUP, find_suggestions(scene)), encoding="utf-8")

    page = open_tab(phone=True).page
    page.goto(file.as_uri())

    expect(page.get_by_role("region").first).to_contain_text("open at the end")
    expect(page.locator("article.alert").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight < 3 * innerHeight")
    page.get_by_role("heading", name="Routines").click()
    expect(page.locator("figure.actogram:visible")).to_have_count(3)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")

    for picture in ("histogram", "actogram", "heat-map", "band-chart", "timeline", "nights"):
        expect(page.locator(f"figure.{picture}:visible").first).to_be_visible()
    patterns = page.get_by_role("region", name="Pairs that stand alone").locator("article")
    expect(patterns.filter(has_not_text=NOTE)).to_have_count(0)
    sequences = page.get_by_role("region", name="Sequences", exact=True)
    expect(sequences.locator(".step", has_text=MARKUP).first).to_be_visible()
    expect(sequences.get_by_text(NOTE).last).to_be_visible()
    study = page.get_by_role("region", name="Suggestions").get_by_role(
        "article", name="Study light"
    )
    expect(study).to_contain_text("What will happen")
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page).to_have_title(MARKUP)
    expect(page.locator("b")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    scene = engine.scene(now)
    file.write_text(render_summary(scene, get_summary(scene)), encoding="utf-8")
    page.reload()

    expect(page.locator("figure.nights")).to_have_count(2)
    expect(page.locator("main")).to_contain_text("not a medical device")
    assert not any(entity_id in file.read_text(encoding="utf-8") for entity_id in entities)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert max(sheets(page, "A4"), sheets(page, "Letter")) <= 2
