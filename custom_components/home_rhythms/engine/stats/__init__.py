"""Counting, null models and corrections: arrays in, numbers out."""
