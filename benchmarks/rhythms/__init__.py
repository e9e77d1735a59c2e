"""Measures rhythms, their ranking and watched routines."""
