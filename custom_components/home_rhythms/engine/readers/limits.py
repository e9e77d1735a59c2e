"""What a history may hold. Each limit is far above real use, and passing it is refused at once."""

from datetime import UTC, datetime

# About nine million rows: ten times a month of a home with 550 busy entities.
MAX_HISTORY_MEGABYTES = 500
# Room for `MAX_ENTITIES` descriptions of 500 bytes.
MAX_HOME_MEGABYTES = 10
# The recorder keeps at most 16 KB of a state's attributes.
MAX_LINE_CHARACTERS = 65_536
# A judgement: several times the largest homes.
MAX_ENTITIES = 20_000
# A replay runs a cycle for every day, so one mistyped year could keep it busy for hours.
MAX_SPAN_YEARS = 20
MAX_SPAN_SECONDS = MAX_SPAN_YEARS * 365.25 * 86_400
# Unix time begins in the first. Anything after the last is taken for a mistake.
FIRST_YEAR, LAST_YEAR = 1970, 2199
EARLIEST = datetime(FIRST_YEAR, 1, 1, tzinfo=UTC).timestamp()
LATEST = datetime(LAST_YEAR + 1, 1, 1, tzinfo=UTC).timestamp()
