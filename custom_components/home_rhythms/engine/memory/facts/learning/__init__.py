"""Turns what the detectors have learned into facts: one file for each predicate.

`estimates` holds what the three measured ones (`usual_*`) share.
"""
