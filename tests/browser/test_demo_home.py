"""The panel and the card, in a real Home Assistant with the demo home."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from urllib.request import urlopen

import pytest
import yaml
from playwright.sync_api import expect

from demo.client import DemoError
from demo.household import simulate
from demo.instance import Instance
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.text.catalogue import catalogue
from tests.browser.paper import sheets
from tests.browser.tab import VIEWS
from tests.engine.text.test_translations import frontend

MARKUP = """<b>Tom's</b> "pot" {{ 1 + 1 }}"""
# A time of day, such as 20:05, with no "am" or "pm" after it or after the range that it begins.
ON_24_HOURS = re.compile(r"\b\d\d?:\d\d\b(?!(?:\s?\u2013\s?\d+:\d\d)?\s[ap]m)")
ON_12_HOURS = re.compile(r"\d\s[ap]m\b")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Instance(tmp_path_factory.mktemp("demo")) as instance:
        instance.prepare(simulate(time.time())).start().mine()
        yield instance


@pytest.fixture
def tab(home, open_tab):
    return open_tab(home.admin)


@pytest.fixture
def set_clock(home):
    """Change the time format in the administrator's profile, for one test."""

    def set_clock(time_format, language="en-GB"):
        profile = {"language": language, "time_format": time_format}
        home.admin.websocket("frontend/set_user_data", key="language", value=profile)

    yield set_clock
    set_clock("language")


def all_text(element):
    """What is shown or folded away, what is read aloud, and the tooltips."""
    return element.evaluate(
        """(host) => [...host.shadowRoot.querySelectorAll("*:not(style)")]
            .flatMap((e) => [e.childElementCount ? "" : e.textContent, e.title, e.ariaLabel])
            .join("\\n")"""
    )


def action(home, name, **data):
    return home.admin.call(f"home_rhythms.{name}", response=True, **data)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def finding(view, text):
    return view.get_by_role("region", name="Going on").get_by_role("listitem").filter(has_text=text)


@pytest.mark.parametrize("looks", [{}, {"phone": True, "dark": True}], ids=["desktop", "phone"])
def test_every_view_shows_its_findings_and_fits_the_screen(home, open_tab, looks):
    tab = open_tab(home.admin, **looks)
    shown = {
        "Now": ["text=/Piano lid: hasn.t opened for/", "article.alert"],
        "Days": [".nights .bars", ".outings .plot .unobserved", ".measure-chart .band"],
        "Patterns": [".step", ".histogram .bar", "article.card >> text=Validation"],
        "Routines": [".lane .usual", ".lane .unobserved", ".marks"],
        "Rooms": [".cell.now", ".band-chart .band", ".plot .deviation"],
        "Memory": [".timeline .version", "text=What is true now"],
    }
    for name in VIEWS:
        view = tab.show_log() if name == "Now" else tab.show(name)
        for selector in shown[name]:
            expect(view.locator(selector).first).to_be_visible()
        expect(view.get_by_role("alert")).to_have_count(0)
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        assert not re.search(r"undefined|NaN|\bnull\b", view.aria_snapshot()), name


def test_controls_stay_dark_when_home_assistant_leaves_out_its_dark_mode(home, open_tab):
    view = open_tab(home.admin, dark=True).show("Patterns")
    colour = view.evaluate(
        """async (view) => {
            const panel = view.getRootNode().host;
            panel.hass = { ...panel.hass, themes: { ...panel.hass.themes, darkMode: undefined } };
            await panel.updateComplete;
            view.style.color = "light-dark(black, white)";
            return getComputedStyle(view).color;
        }"""
    )
    assert colour == "rgb(255, 255, 255)"


def test_each_day_is_told_on_the_homes_clock_and_one_that_is_not_known_says_why(home, tab):
    view = tab.show("Days")
    view.get_by_text("Each day in words").locator("..").press("Enter")

    days, rows = action(home, "list_days")["days"], view.locator("tbody tr")
    expect(rows).to_have_count(len(days))
    assert {day["outings"] is None for day in days} == {True, False}
    for day, text in zip(days, rows.all_inner_texts(), strict=True):
        assert day["got_up"] is None or f"p at {day['got_up'][11:16]}" in text
        assert ("No outing" in text) == (day["outings"] == day["seconds_out"] == 0)
        assert day["unknown"].get("outings", "") in text
    expect(view).to_contain_text("figures of the whole household")

    view.get_by_label("Show").select_option("2 weeks")
    expect(rows).to_have_count(14)


@pytest.mark.parametrize("name", ["Now", "Memory"])
def test_a_trend_leads_to_the_days_where_it_is_marked(home, tab, name):
    trend, *_ = action(home, "list_observations", kind="trend")["observations"]
    card = tab.show(name).get_by_role("region", name="Trends").get_by_role("listitem")
    card.filter(has_text=trend["summary"]).get_by_role("link", name="Show").click()

    view = tab.page.locator("home-rhythms-days")
    expect(view.get_by_role("list", name="Trends")).to_contain_text(trend["summary"])
    chart = view.get_by_role("img", name=trend["summary"]).first
    expect(chart.locator(".change").first).to_be_visible()


def test_a_summary_is_previewed_printed_by_itself_and_saved_without_a_script(home, tab, tmp_path):
    button(tab.show("Days"), "Print a summary").click()
    preview = tab.dialog.frame_locator("iframe")
    expect(preview.get_by_role("row", name="Observed")).to_contain_text("of 28 days")
    period, earlier = (tab.dialog.get_by_role("group", name=it) for it in ("Period", "Compared"))
    end = datetime.fromisoformat(period.get_by_label("To").input_value()).date()
    period.get_by_label("From").fill(str(end - timedelta(days=13)))
    expect(earlier.get_by_label("From")).to_have_value(str(end - timedelta(days=27)))

    earlier.get_by_label("To").fill(str(end))
    expect(tab.dialog.get_by_role("alert")).to_contain_text("must end before")
    expect(button(tab.dialog, "Print")).to_be_disabled()
    earlier.get_by_label("To").fill(str(end - timedelta(days=18)))
    expect(preview.get_by_role("row", name="Observed")).to_contain_text("of 10 days")
    tab.dialog.get_by_label("Name on the page").fill(MARKUP)

    preview.locator("html").evaluate("() => { window.print = () => (window.printed = true) }")
    button(tab.dialog, "Print").click()
    assert preview.locator("html").evaluate("() => window.printed")
    with tab.page.expect_download() as download:
        button(tab.dialog, "Save").click()
    download.value.save_as(file := tmp_path / "summary.html")

    markup = file.read_text(encoding="utf-8")
    assert [it for it in ("<script", "<b>", *home.admin.states()) if it in markup] == []
    tab.page.goto(file.as_uri())
    expect(tab.page.locator("h1")).to_contain_text(MARKUP)
    expect(tab.page.locator("figure.nights .bars").first).to_be_visible()
    assert max(sheets(tab.page, "A4"), sheets(tab.page, "Letter")) <= 2


def test_a_companion_app_is_offered_to_save_the_summary_and_not_to_print_it(tab):
    view = tab.show("Days")
    view.evaluate("(view) => { view.context.hass.auth.external = { config: {} } }")
    button(view, "Print a summary").click()

    expect(button(tab.dialog, "Save")).to_be_enabled()
    expect(button(tab.dialog, "Print")).to_have_count(0)


def test_the_first_screen_of_a_phone_tells_the_day(home, open_tab):
    view = open_tab(home.admin, phone=True).show("Patterns")
    day = action(home, "list_sequences", status="confirmed")["sequences"]
    assert len(day) >= 3
    lowest = view.page.get_by_role("navigation", name="Home Rhythms").bounding_box()["y"]

    for index, sequence in enumerate(day):
        row = view.locator("article").nth(index)
        expect(row.locator("h3")).to_have_text(sequence["title"])
        expect(row.locator(".step")).to_have_text([step["label"] for step in sequence["steps"]])
        expect(row.locator(".delay")).to_have_count(len(sequence["steps"]) - 1)
        expect(row.locator("header")).to_contain_text(sequence["usual_time"] or "")
        steps = row.get_by_role("list").bounding_box()
        assert steps["y"] + steps["height"] <= lowest, sequence["title"]

    row.locator("summary", has_text=f"Seen {sequence['count']} times").press("Enter")
    for shown in (row.get_by_text(NOTE), row.get_by_text("Validation"), button(row, "Dismiss")):
        expect(shown).to_be_visible()
    view.get_by_role("button", name=re.compile(r"\d suggestions")).click()
    expect(button(view, "Review").first).to_be_in_viewport()
    button(view, "Filter").click()
    expect(view.get_by_role("searchbox")).to_be_focused()


def test_pairs_are_folded_away_and_filtered_and_each_carries_the_note(home, tab):
    view = tab.show("Patterns")
    pairs = view.locator("article.card")
    alone = action(home, "list_patterns", folded=False, limit=12)["patterns"]
    expect(pairs.locator("h3")).to_contain_text([row["text_b"] for row in alone])
    expect(pairs).to_have_count(len(alone))
    view.get_by_role("heading", name="Pairs within sequences").click()
    expect(pairs.filter(has_text=NOTE)).to_have_count(len(alone) + 12)

    view.get_by_label("Status").select_option("Confirmed")
    view.get_by_label("Area").select_option("Kitchen")
    view.get_by_label("Search").fill("coffee fridge")

    wanted = action(home, "list_patterns", status="confirmed", area="kitchen", text="coffee fridge")
    assert 0 < wanted["total"] < 12
    expect(pairs.locator("h3")).to_contain_text([row["text_b"] for row in wanted["patterns"]])
    expect(pairs).to_have_count(wanted["total"])


def test_a_search_finds_what_the_cards_show_also_if_it_is_folded_away(tab):
    view = tab.show("Patterns")
    search, first = view.get_by_role("searchbox"), view.locator("article.card h3").first
    search.fill("The coffee cupboard opens → The coffee machine turns on")
    expect(first).to_have_text("The coffee cupboard opens → The coffee machine turns on")

    search.fill("front door opens")
    expect(first).to_contain_text("front door")
    expect(view.locator("article.sequence").first).to_contain_text("Front door opens")


def test_a_sequence_is_named_and_watched(home, tab):
    view = tab.show("Patterns")
    button(view.locator("article.sequence").first, "Name it").press("Enter")
    expect(tab.dialog.get_by_role("textbox")).to_be_focused()
    tab.page.keyboard.type(f"{MARKUP}\n")
    row = view.get_by_role("article", name=MARKUP)
    expect(row.locator("h3")).to_have_text(MARKUP)

    button(row, "Watch this").click()
    expect(tab.dialog.get_by_label("Name")).to_have_value(MARKUP)
    expect(tab.dialog).to_contain_text("have been late")
    button(tab.dialog, "Create watch").click()
    expect(row.get_by_role("link", name="Show its watch")).to_be_visible()

    button(tab.page, "Undo").click()
    expect(button(row, "Watch this")).to_be_visible()
    button(row, "Rename").click()
    tab.dialog.get_by_role("textbox").fill("")
    button(tab.dialog, "Save").click()
    expect(row).to_have_count(0)


def suggestion(view, name):
    return view.get_by_role("region", name="Suggestions").get_by_role("article", name=name)


def test_a_suggestion_is_declined_restored_and_saved_only_on_a_click(home, tab):
    (found,) = action(home, "list_suggestions", entity_id="light.study")["suggestions"]
    file = home.folder / "automations.yaml"
    before, view = file.read_text(), tab.show("Patterns")
    view.get_by_label("Area").select_option("Study")
    row = suggestion(view, "Study light")
    expect(row).to_contain_text(" ".join(found["words"]))
    button(row, "Review").click()
    button(tab.dialog, "No thanks").click()
    expect(row).to_have_count(0)
    view.get_by_label("Show dismissed").check()
    button(row, "Restore").click()

    button(row, "Review").click()
    for sentence in (*found["words"], *found["backtest_words"], NOTE):
        expect(tab.dialog.get_by_text(sentence, exact=True)).to_be_visible()
    expect(tab.dialog.locator("pre")).to_be_hidden()
    expect(tab.dialog.get_by_role("link")).to_have_count(0)
    assert file.read_text() == before
    tab.dialog.get_by_role("button", name="Save").click()

    expect(tab.dialog).to_contain_text("Saved, and switched on")
    expect(row).to_have_count(0)
    ids = [automation["id"] for automation in found["automations"]]
    states = {it["attributes"].get("id"): it["state"] for it in home.admin.states().values()}
    assert [states[name] for name in ids] == ["on"] * len(ids)
    expect(tab.dialog.get_by_role("link")).to_have_count(len(ids))
    tab.page.keyboard.press("Enter")
    expect(tab.page).to_have_url(re.compile(f"/config/automation/edit/{ids[0]}$"))


def test_an_automation_that_does_badly_is_named_and_linked(tab):
    view = tab.show("Patterns")
    for thing, name, config_id in (
        ("Bedroom light", "Bedroom light on motion", "bedroom_light"),
        ("Pantry light", "Pantry light with the door", "pantry_light"),
    ):
        view.get_by_role("searchbox").fill(thing)
        expect(suggestion(view, thing)).to_contain_text(name)
        link = suggestion(view, thing).get_by_role("link")
        expect(link).to_have_attribute("href", f"/config/automation/edit/{config_id}")


def test_filters_survive_a_reload_and_impossible_ones_are_ignored(tab):
    view = tab.show("Patterns")
    view.get_by_label("Status").select_option("Confirmed")
    view.get_by_label("Area").select_option("Hall")
    view.get_by_label("Show dismissed").check()
    view.get_by_label("Search").fill("front door")
    expect(tab.page).to_have_url(re.compile("text=front"))

    tab.page.reload()

    for label, value in (("Status", "confirmed"), ("Area", "hall"), ("Search", "front door")):
        expect(view.get_by_label(label)).to_have_value(value)
    expect(view.get_by_label("Show dismissed")).to_be_checked()
    page = tab.open("/home-rhythms/routines?rhythm=weekly&days=many")
    expect(page.get_by_role("combobox", name="Rhythm")).to_have_value("weekly")
    expect(page.locator("article").first).to_contain_text("Bin store door")


def test_a_finding_leads_to_its_picture_with_times_on_the_homes_clock(home, tab):
    finding(tab.show_log(), "Piano lid").get_by_role("link", name="Show").click()

    (routine,) = action(home, "list_rhythms", text="piano opened")["rhythms"]
    card = tab.page.locator("home-rhythms-routines article")
    expect(card).to_have_count(1)
    expect(card).to_contain_text(f", {routine['last_seen'][11:16]}.")


def test_evidence_shows_the_figures_of_the_sentence(home, tab):
    view = tab.show_log()
    found = home.admin.websocket("home_rhythms/findings", group="open", limit=10)["rows"]
    measured = [row for row in found if row["evidence"]]
    assert {"signature_changed", "dormant"} <= {row["kind"] for row in measured}

    fridge = finding(view, "Fridge:").filter(has_text="Behaves differently")
    fridge.get_by_text("Evidence").click()
    expect(fridge.get_by_role("rowheader")).to_contain_text(["Seen", "Usual", "Began", "Noticed"])
    for figure in fridge.get_by_role("cell").all_inner_texts()[:2]:
        expect(fridge.locator("p").first).to_contain_text(figure)
    expect(view.get_by_role("region", name="Going on").locator("th:text-is('Seen')")).to_have_count(
        len(measured)
    )
    assert not re.search(r"as of|threshold|(?<![\w-])-0\b(?!\.)", all_text(view))


def test_open_findings_are_read_again_each_minute(tab):
    tab.page.clock.install()
    tab.show_log()

    def reads_the_open(text):
        return json.loads(text).get("group") == "open" and "rhythms/findings" in text

    with tab.socket.expect_event("framesent", reads_the_open):
        tab.page.clock.fast_forward("01:00")


def test_every_view_follows_the_12_hour_setting(tab, set_clock):
    set_clock("12")
    for name in VIEWS:
        text = all_text(tab.show_log() if name == "Now" else tab.show(name))
        assert ON_24_HOURS.findall(text) == [], name
        assert ON_12_HOURS.search(text), name


def test_an_open_view_changes_its_clock_with_the_profile(tab, set_clock):
    card = tab.card("Routines", "medicine", "Medicine cabinet opens")
    # The first sentence is the server's.
    sentence, axis = card.locator("header p"), card.locator(".x-axis")
    for time_format, language, usual_time, evening in (
        ("12", "en-GB", r" \d:\d\d\sam", r"6\spm"),
        ("24", "en", r" 0\d:\d\d(?!\sam)", "18:00"),
        ("language", "en", r" \d:\d\d\sam", r"6\spm"),
        ("system", "en", r" 0\d:\d\d(?!\sam)", "18:00"),
    ):
        set_clock(time_format, language)
        expect(axis).to_contain_text(re.compile(evening))
        expect(sentence).to_contain_text(re.compile(f"{usual_time}.*Last on"))
    expect(tab.page.get_by_role("searchbox")).to_have_value("medicine")


def test_a_german_viewer_sees_no_english(tab, set_clock):
    english, german = (
        frontend(language) | dict(catalogue(language).entries) for language in ("en", "de")
    )
    # The demo's things and areas keep their names, such as "Bedroom".
    names = {area["name"] for area in tab.user.websocket("config/area_registry/list")}
    leaks = {text.lower() for key, text in english.items() if text != german[key]}
    leaks -= {text.lower() for text in (*german.values(), *names)}
    set_clock("language", "de")
    page = tab.open()
    for name in map(str.lower, VIEWS):
        page.get_by_role("navigation").get_by_text(german[f"{name}.title"], exact=True).click()
        view = page.locator(f"home-rhythms-{name}")
        expect(view.locator(".pages").first).to_be_attached()
        view.locator("details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
        expect(view.locator('[aria-busy="true"]')).to_have_count(0)
        texts = page.locator("home-rhythms-panel *").evaluate_all(
            """(all) => all.flatMap((e) => [e.title, e.ariaLabel, e.placeholder,
                ...[...e.childNodes].map((node) => node.nodeType === 3 && node.data)])
                .filter(Boolean)"""
        )
        assert {text.strip().lower() for text in texts} & leaks == set(), name


def test_inputs_keep_their_values_on_the_12_hour_clock(tab, set_clock):
    set_clock("12")
    button(tab.card("Routines", "medicine", "Medicine cabinet opens"), "Watch this").click()
    tab.dialog.get_by_label("Deadline").fill("21:00")
    expect(tab.dialog.get_by_role("row", name="Mon").first).to_contain_text(re.compile(r"9:00\spm"))
    expect(tab.dialog.get_by_label("Deadline")).to_have_value("21:00")
    button(tab.dialog, "Cancel").click()

    button(tab.show("Now"), "Add").click()
    expect(tab.dialog.get_by_label("From")).to_have_value(re.compile(r"^[\d-]{10}T\d\d:\d\d$"))


def test_the_card_changes_its_clock_with_the_profile(home, tab, set_clock):
    config = {
        "type": "custom:home-rhythms-card",
        "picture": "actogram",
        "entity": "binary_sensor.medicine_cabinet",
    }
    card = tab.open(f"/{dashboard(home, 'clock', config)}").locator("home-rhythms-card")
    expect(card).to_contain_text("18:00")

    set_clock("12")

    expect(card.locator("p")).to_contain_text(ON_12_HOURS)
    assert ON_24_HOURS.findall(all_text(card)) == []


def test_a_refusal_is_shown_in_its_own_words(tab):
    button(tab.show("Memory"), "Record a fact").click()
    for label, text in (("About", "Kettle"), ("What of it", "colour"), ("Is", "red " * 1000)):
        tab.dialog.get_by_label(label, exact=True).fill(text)
    button(tab.dialog, "Record").click()

    expect(tab.dialog.get_by_role("alert")).to_have_text(re.compile(r"^\s*The subject.* \d+ char"))


def test_a_question_is_answered_with_its_evidence(home, tab):
    question = "When did the piano lid last open?"
    tab.open().get_by_role("link", name="Ask", exact=True).click()
    view = tab.page.locator("home-rhythms-memory")
    view.get_by_label("Ask about your home").fill(question)
    tab.page.keyboard.press("Enter")

    answer = action(home, "ask", question=question)
    expect(view.get_by_role("heading", name=answer["text"])).to_be_visible()
    expect(view.get_by_role("row", name="Piano lid opened").first).to_contain_text(
        answer["value"][11:16]
    )

    refused = "When did the piano lid last squeak?"
    suggestion = action(home, "ask", question=refused)["suggestion"]
    view.get_by_label("Ask about your home").fill(refused)
    tab.page.keyboard.press("Enter")
    expect(view.locator(".answer h3")).to_contain_text("I don't know")
    view.get_by_text(suggestion).click()  # It fails if that is said twice.
    expect(view.locator(".answer h3")).to_contain_text("The piano lid")

    button(view, "Water meter: how much last week?").click()
    expect(view.locator(".answer h3")).to_contain_text(re.compile(r"water meter.*\d"))
    view.get_by_text("Choose a question from lists").click()
    form = view.locator("home-rhythms-query-form")
    form.get_by_label("About").select_option(label="Piano lid opens")
    button(form, "Ask").click()
    expect(view.get_by_role("heading", name=answer["text"])).to_be_visible()


def test_a_fact_is_recorded_as_text_and_its_conflict_is_reviewed(home, tab):
    then = (datetime.now().astimezone() - timedelta(days=20)).date()
    about = {"subject": "Kettle", "predicate": "brand"}
    action(home, "record_fact", **about, value="Acme", valid_from=str(then))
    view = tab.show("Memory")
    button(view, "Record a fact").click()
    for label, text in (("About", "Kettle"), ("What of it", "brand"), ("Is", MARKUP)):
        tab.dialog.get_by_label(label, exact=True).fill(text)
    tab.dialog.get_by_label("Kind").select_option("false")
    button(tab.dialog, "Record").click()

    conflict = view.locator("article").filter(has_text="Kettle")
    expect(conflict.get_by_role("cell")).to_have_text(["Acme", MARKUP])
    button(conflict, "Keep the old").click()
    expect(conflict).to_have_count(0)
    view.get_by_role("heading", name="Reviewed changes").click()
    button(conflict, "Review again").click()
    button(conflict, "Keep the new").click()
    expect(view.get_by_role("region", name="To review")).not_to_contain_text("Kettle")

    facts = view.get_by_role("listitem").filter(has_text="Kettle")
    expect(facts).to_contain_text(MARKUP)
    view.get_by_label("As of").fill(str(then + timedelta(days=1)))
    expect(facts).to_contain_text("Acme")
    view.get_by_label("Only what was known then").check()
    expect(facts).to_have_count(0)

    view.get_by_label("As of").fill("")
    view.get_by_label("Search").fill("acme")
    expect(facts).to_contain_text("Acme")
    button(facts, "Edit").click()
    tab.dialog.get_by_label("Is", exact=True).fill("Acme Two")
    button(tab.dialog, "Save").click()
    button(facts.filter(has_text="Acme Two"), "Edit").click()
    button(tab.dialog, "Delete").click()
    expect(facts).to_have_count(0)


def test_a_period_is_excluded_and_included_again_by_keyboard(home, tab):
    view, keyboard = tab.show_log(), tab.page.keyboard
    opener = button(finding(view, "Piano lid"), "Exclude period")
    opener.press("Enter")
    expect(tab.dialog).to_be_visible()
    keyboard.press("Escape")
    expect(opener).to_be_focused()

    keyboard.press("Enter")
    shown = tab.dialog.get_by_label("From").input_value()
    tab.dialog.get_by_label("Reason").press_sequentially("Tuner\n")

    period = view.get_by_role("listitem").filter(has_text="Tuner")
    expect(period).to_be_visible()
    (stored,) = home.admin.websocket("home_rhythms/exclusions", limit=5)["rows"]
    assert stored["start"].startswith(shown)
    button(period, "Include again").press("Enter")
    expect(period).to_have_count(0)
    expect(view.get_by_role("region", name="Excluded periods").locator(".pages")).to_be_focused()


def test_the_worst_alert_leads_and_its_link_opens_it_also_once_it_is_answered(home, tab):
    worst, *_ = action(home, "list_alerts", open_only=True)["alerts"]
    view = tab.show("Now")
    expect(view.get_by_role("region", name="Status")).to_contain_text(worst["title"])
    card = view.get_by_role("region", name="Alerts").locator("article").first
    expect(card.locator("h3")).to_have_text(worst["title"])

    button(card, "Snooze").click()
    expect(card).to_contain_text("snoozed until")
    button(card, "Not useful").click()
    expect(view.get_by_role("article", name=worst["title"])).to_have_count(0)
    button(tab.page, "Undo").click()
    expect(card.locator("h3")).to_have_text(worst["title"])
    button(card, "Not useful").click()
    expect(view.get_by_role("article", name=worst["title"])).to_have_count(0)

    tab.open(f"/home-rhythms/now?alert={worst['id']}")
    expect(card.locator(".chip").first).to_have_text("Not useful")
    expect(card.get_by_role("rowheader", name="Noticed").first).to_be_visible()
    quietened = view.get_by_role("region", name="Quietened")
    button(quietened, "Alert me again").click()
    expect(quietened).to_have_count(0)

    tab.open("/home-rhythms/now?alert=unknown")
    expect(view).to_contain_text("no longer on record")


def test_a_watch_is_created_from_its_preview(home, tab):
    button(tab.card("Routines", "medicine", "Medicine cabinet opens"), "Watch this").click()
    tab.dialog.get_by_label("Name").fill("Pills")
    tab.dialog.get_by_label("Deadline").fill("07:00")
    tab.dialog.get_by_label("Counts from").fill("04:30")

    expect(tab.dialog.get_by_role("row", name="Mon\u2013Sun 04:30 07:00")).to_be_visible()
    expect(tab.dialog.get_by_role("heading", name=re.compile(r"late on \d"))).to_be_visible()
    expect(tab.dialog.get_by_role("table", name="Late")).to_be_visible()
    assert home.entry["num_subentries"] == 0
    button(tab.dialog, "Create watch").click()

    expect(tab.dialog).to_have_count(0)
    card = tab.card("Routines", "medicine", "Medicine cabinet opens")
    card.get_by_role("link", name="Show its watch").click()
    watches = tab.page.locator("li[aria-current=true]")
    expect(watches).to_contain_text(re.compile("Pills.*Medicine cabinet opens", re.S))
    (sensor,) = (row for name, row in home.admin.states().items() if name.endswith("pills"))
    expect(watches.locator(".chip")).to_have_text(sensor["state"].replace("_", " ").capitalize())


def test_a_ready_made_watch_is_accepted_in_one_click_and_that_is_undone(home, tab):
    view = tab.show("Now")
    if not view.locator("details.folded[open]").count():
        view.get_by_role("heading", name="Ready-made watches").click()
    offer = view.locator("details.folded li").filter(
        has=tab.page.get_by_text("Getting up", exact=True)
    )
    expect(offer).to_contain_text("have been late")

    button(offer, "Watch").click()

    watch = view.locator("li[aria-current]").filter(has_text="Getting up")
    expect(watch).to_contain_text("Anyone gets up")
    expect(offer).to_have_count(0)
    button(tab.page, "Undo").click()
    expect(watch).to_have_count(0)


def test_getting_up_is_watched_without_choosing_an_event(tab):
    view = tab.show("Now")
    button(view, "New").click()
    tab.dialog.get_by_label("Watch for").select_option("Getting up, on time")
    expect(tab.dialog.get_by_label("Name")).to_have_value("Getting up")
    tab.dialog.get_by_label("Name").fill("Up and about")
    tab.dialog.get_by_label("Deadline").fill("06:00")
    expect(tab.dialog.get_by_text("Expect an alert on many days")).to_be_in_viewport()
    tab.dialog.get_by_label("Deadline").fill("11:30")
    expect(tab.dialog).not_to_contain_text("Expect an alert")
    expect(tab.dialog.get_by_role("row", name="Mon\u2013Sun 11:30")).to_be_visible()
    button(tab.dialog, "Create watch").click()

    watch = view.locator("li[aria-current]").filter(has_text="Up and about")
    expect(watch).to_contain_text("Anyone gets up")
    button(tab.page, "Undo").click()
    expect(watch).to_have_count(0)


def test_a_room_is_given_its_role(home, tab):
    view = tab.show("Days").get_by_role("region", name="Bedroom and bathroom")
    button(view, "Change").click()
    tab.dialog.get_by_role("group", name="bathroom").get_by_label("Kitchen").check()
    button(tab.dialog, "Save").click()

    expect(view).to_contain_text(re.compile("Kitchen.*You said that it has a toilet", re.S))
    home.admin.websocket("home_rhythms/choose_roles", bathrooms=[])
    expect(view).not_to_contain_text("Kitchen")


def test_a_dialog_names_the_field_of_a_bad_value_and_closes_on_back(tab):
    button(tab.show("Now"), "Add").click()
    tab.dialog.get_by_label("Reason").fill("x" * 300)
    button(tab.dialog, "Exclude").click()
    expect(tab.dialog.get_by_role("alert")).to_have_text("“Reason (optional)” is too long.")

    tab.page.go_back()

    expect(tab.dialog).to_have_count(0)
    expect(tab.page.locator("home-rhythms-now")).to_be_visible()


def test_one_minute_of_another_year_is_excluded_and_shown_with_its_year(tab):
    view = tab.show("Now")
    button(view, "Add").click()
    for label in ("From", "Until"):
        tab.dialog.get_by_label(label).fill("2020-03-01T10:00")
    button(tab.dialog, "Exclude").click()

    period = view.get_by_role("region", name="Excluded periods").get_by_role("listitem")
    expect(period).to_contain_text("2020")
    button(period, "Include again").click()
    expect(period).to_have_count(0)


def test_a_draft_that_would_often_be_wrong_says_so(home, tab):
    pair, *_ = action(home, "list_patterns", text="bedroom motion coffee machine")["patterns"]
    draft = action(home, "draft_automation", pattern_id=pair["id"])
    assert draft["warnings"]

    card = tab.card("Patterns", "bedroom motion coffee machine", pair["text_a"], pair["text_b"])
    button(card, "Draft automation").click()

    expect(tab.dialog.locator(".notice.warning")).to_contain_text(draft["warnings"])
    expect(tab.dialog.get_by_role("definition").first).to_have_text(draft["words"][0])


def test_a_draft_is_saved_only_on_a_click_and_keeps_names_as_text(home, tab):
    rename = {"entity_id": "switch.coffee_machine", "name": MARKUP}
    home.admin.websocket("config/entity_registry/update", **rename)
    file = home.folder / "automations.yaml"
    before = file.read_text()

    card = tab.card("Patterns", "coffee", re.compile("cupboard opens.*→.*pot", re.S), MARKUP)
    button(card, "Draft automation").click()
    expect(tab.dialog.get_by_role("definition").first).to_contain_text(MARKUP)
    expect(tab.dialog).to_contain_text("How that would have gone")
    expect(tab.dialog).not_to_contain_text(re.compile("saved", re.I))
    expect(tab.dialog).to_contain_text(NOTE)
    assert file.read_text() == before
    button(tab.dialog, "Save automation").click()

    expect(tab.dialog).to_contain_text("Saved, and switched off")
    saved = yaml.safe_load(file.read_text())[-1]
    assert MARKUP in saved["alias"]
    assert NOTE in saved["description"]
    states = home.admin.states().values()
    assert [row["state"] for row in states if row["attributes"].get("id") == saved["id"]] == ["off"]
    tab.dialog.get_by_role("link", name="Open automation").click()
    expect(tab.page).to_have_url(re.compile(f"/config/automation/edit/{saved['id']}$"))


def test_each_step_of_a_saved_suggestion_opens_in_the_visual_editor(home, tab):
    (row,) = action(home, "list_suggestions", area="study", include_saved=True)["suggestions"]
    if not row["saved"]:
        action(home, "save_suggestion", id=row["id"])
    page = tab.open(f"/config/automation/edit/{row['automations'][0]['id']}")
    condition = row["automations"][0]["conditions"][0]["condition"]
    for part, form in (("trigger", "state"), ("condition", condition), ("action", "service")):
        page.locator(f"ha-automation-{part}-row h3").first.click(position={"x": 5, "y": 10})
        expect(page.locator(f"ha-automation-{part}-{form} > *").first).to_be_visible()
        expect(page.get_by_text("Visual editor is not supported")).to_have_count(0)


def test_a_deviation_is_accepted_where_its_chart_is(home, tab):
    card = tab.card("Rooms", "fridge", "Fridge power")
    button(card, "Accept as normal").click()
    button(tab.dialog, "Accept").click()

    expect(button(card, "Accept as normal")).to_have_count(0)
    found = action(
        home, "list_observations", kind="signature_changed", entity_id="sensor.fridge_power"
    )
    assert found["observations"][0]["resolution"] == "accepted"


def test_the_card_is_set_up_in_its_visual_editor(home, tab):
    card = {"type": "custom:home-rhythms-card", "picture": "heat_map", "area": "kitchen"}
    page = tab.open(f"/{dashboard(home, 'editing', card)}/0?edit=1")
    expect(page.get_by_role("img", name=re.compile("Heat map.*Kitchen"))).to_be_visible()

    button(page, "Edit").first.click()
    editor = page.locator("hui-dialog-edit-card")
    editor.get_by_text("A routine's actogram").click()
    expect(editor.get_by_text("Choose an entity.")).to_be_visible()
    editor.locator("ha-entity-picker").click()
    page.locator("ha-picker-combo-box input").fill("piano")
    page.get_by_text("Piano lid", exact=True).first.click()
    expect(editor.get_by_role("img", name=re.compile("Actogram.*Piano lid opens"))).to_be_visible()
    editor.locator("ha-selector-select").last.click()
    expect(editor.locator("ha-selector-select").last.locator("ha-dropdown-item")).to_have_text(
        ["Piano lid opens", "Piano lid closes"]
    )
    editor.get_by_text("Piano lid closes").click()
    expect(editor.get_by_role("img", name=re.compile("Actogram.*Piano lid closes"))).to_be_visible()
    button(editor, "Save").click()

    expect(editor.get_by_text("A routine's actogram")).to_have_count(0)
    (view,) = home.admin.websocket("lovelace/config", url_path="rhythms-editing")["views"]
    assert view["cards"][0]["entity"] == "binary_sensor.piano_lid"
    assert view["cards"][0]["event"] == "closed"


def test_cards_fit_side_by_side_and_say_calmly_what_cannot_be_shown(home, open_tab):
    card, piano = {"type": "custom:home-rhythms-card"}, "binary_sensor.piano_lid"
    routine = card | {"picture": "actogram", "entity": piano}
    rows = [card, routine], [card | {"area": "attic"}, routine | {"event": "locked"}]
    stacks = ({"type": "horizontal-stack", "cards": row} for row in rows)
    page = open_tab(home.admin, phone=True).open(f"/{dashboard(home, 'narrow', *stacks)}")
    cards = page.locator("home-rhythms-card")

    expect(cards.nth(2)).to_contain_text("Choose another area.")
    expect(cards.nth(3)).to_contain_text("This entity has no such event.")
    assert not [line for line in home.errors() if "attic" in line or "locked" in line]
    expect(cards.locator("figure")).to_have_count(2)
    for width in (360, 480, 600, 700):
        page.set_viewport_size({"width": width, "height": 780})
        for axis in cards.locator(".x-axis").all():
            edges = axis.evaluate(
                """(axis) => [...axis.children].map((label) => label.getBoundingClientRect())
                    .filter((box) => box.width).flatMap((box) => [box.left, box.right])"""
            )
            assert edges, width
            assert edges == sorted(edges), width


def dashboard(home, name, *cards):
    path = f"rhythms-{name}"
    home.admin.websocket("lovelace/dashboards/create", url_path=path, title=name)
    config = {"views": [{"title": name, "cards": list(cards)}]}
    home.admin.websocket("lovelace/config/save", url_path=path, config=config)
    return path


def test_a_non_administrator_is_refused_the_panel_but_sees_the_card(home, open_tab):
    tab = open_tab(home.guest)
    card = {"type": "custom:home-rhythms-card", "picture": "actogram", "entity": "light.hall"}
    page = tab.open(f"/{dashboard(home, 'guest', card)}")
    expect(page.get_by_role("img", name=re.compile("Actogram.*Hall light"))).to_be_visible()
    expect(page.locator("ha-sidebar").get_by_text("Home Rhythms")).to_have_count(0)

    tab.open("/home-rhythms/now")
    expect(page.locator("ha-sidebar")).to_be_visible()
    expect(page.locator("home-rhythms-panel")).to_have_count(0)
    with pytest.raises(DemoError, match="unauthorized"):
        home.guest.websocket("home_rhythms/routines", limit=1, days=7)


def restart_and_load_meanwhile(home, tab):
    """Restart, and load a tab's page anew as soon as Home Assistant serves it."""
    address = tab.page.url
    tab.page.goto("about:blank")
    home.stop()
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(home.start, install=False)
        while not starting.done() and not serves(address):
            time.sleep(0.1)
        tab.page.goto(address)
        starting.result()


def serves(address):
    try:
        urlopen(address).close()
    except OSError:
        return False
    return True


def test_a_dismissal_survives_a_restart_and_a_card_loaded_meanwhile_recovers(home, tab, open_tab):
    tablet = open_tab(home.admin)
    tablet.open(f"/{dashboard(home, 'tablet', {'type': 'custom:home-rhythms-card'})}")
    heat_map = tablet.page.get_by_role("img", name=re.compile("Heat map"))
    expect(heat_map).to_be_visible()
    view = tab.show_log()
    piano = finding(view, "Piano lid")
    button(piano, "Dismiss").click()
    expect(piano).to_have_count(0)

    restart_and_load_meanwhile(home, tablet)
    home.mine()

    expect(heat_map).to_be_visible()

    # The page is not reloaded: it must find its own way back.
    view = tab.show_log()
    earlier = view.get_by_role("region", name="Earlier", exact=True)
    earlier.get_by_label("Show").select_option("Dismissed")
    expect(earlier).to_contain_text("Piano lid")
    expect(piano).to_have_count(0)
    button(earlier, "Restore").click()
    expect(piano).to_have_count(1)


def test_late_watches_are_the_headline_even_with_no_alert_open(home, tab):
    for alert in action(home, "list_alerts", open_only=True)["alerts"]:
        home.admin.call("home_rhythms.answer_alert", id=alert["id"], answer="not_useful")
    for name in ("Scales", "Studies"):
        piano = {"kind": "recurs", "events": "binary_sensor.piano_lid", "within_minutes": 60}
        home.admin.websocket("home_rhythms/create_watch", watch={"name": name, **piano})
        home.wait_for("reload", lambda: home.entry["state"] == "loaded")

    headline = tab.show("Now").get_by_role("region", name="Status").get_by_role("heading")
    expect(headline).to_have_text(re.compile(r"\d watched routines are late"))
