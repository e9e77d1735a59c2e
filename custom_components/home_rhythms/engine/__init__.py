"""The engine of Home Rhythms. It knows nothing of Home Assistant, and never reads the clock."""
