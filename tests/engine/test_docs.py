"""The docs' links lead somewhere, and the files that they name exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INTEGRATION = ROOT / "custom_components/home_rhythms"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors(page):
    """Each heading's anchor, as GitHub makes it."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_and_anchors_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not resolves(page, link)] == []


def test_the_readme_links_to_every_page():
    readme = prose(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize(
    ("name", "folder"), [("design.md", INTEGRATION), ("methods.md", INTEGRATION / "engine")]
)
def test_named_files_and_folders_exist(name, folder):
    paths = re.findall(
        r"`([\w./]+(?:/|\.(?:py|ts|toml|json|txt|yaml)))`", prose(ROOT / "docs" / name)
    )
    assert paths
    missing = [path for path in paths if not (folder / path).exists()]
    assert [path for path in missing if not (ROOT / path).exists()] == []
