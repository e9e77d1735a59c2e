import json
import re
from html.parser import HTMLParser

from home_rhythms_engine.report.html import MOST_SHOWN, render_report
from tests.engine.homes import Home

MARKUP = """</script><b>Tom's</b> "pot" {{ 1 + 1 }} {data}"""


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(page)
        self.report = json.loads(next(text for text in self.texts if text.startswith('{"title"')))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def report_of(doors, name="door"):
    home = Home(8)
    for number in range(doors):
        moments = [home.at(day, 7 + number / 10) for day in range(8)]
        home.pulses(f"binary_sensor.door_{number}", moments, "door", name=name)
    return render_report(home.replay(only=("rhythms",)), name)


def test_names_stay_text():
    page = Parsed(report_of(1, MARKUP))
    assert [tag for tag, _ in page.tags if tag in ("script", "b")] == ["script", "script"]
    assert MARKUP in page.texts
    assert page.report["routines"]["rows"][0]["name"].startswith(MARKUP)


def test_the_page_refers_to_nothing_outside_itself():
    text = report_of(1)
    assert not any({"src", "href"} & attributes.keys() for _, attributes in Parsed(text).tags)
    assert re.search(r"default-src 'none'", text)


def test_a_long_list_is_cut_and_says_how_long_it_was():
    routines = Parsed(report_of(MOST_SHOWN + 1)).report["routines"]
    assert len(routines["rows"]) == MOST_SHOWN < routines["total"]
