"""Lets `python -m home_rhythms_engine.cli` stand in for the command."""

from . import main

raise SystemExit(main())
