"""A real Home Assistant with Home Rhythms, for the demo and for end-to-end tests."""
