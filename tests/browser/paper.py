"""What a page gives when it is printed."""

import re


def sheets(page, paper):
    """How many sheets of this paper it takes."""
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
