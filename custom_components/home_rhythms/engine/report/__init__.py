"""Findings as the JSON that actions, the panel and the command line return."""
