name: Newest Home Assistant

on:
  schedule:
    - cron: "43 4 * * 1,4"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    env:
      HOME_ASSISTANT: newest
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: scripts/demo --newest --check
      - run: scripts/test -q tests/demo
        if: ${{ !cancelled() }}
      - run: scripts/test -q -p tests.without_wheel tests/integration
        if: ${{ !cancelled() }}
