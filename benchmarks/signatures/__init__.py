"""Measures the signature baselines on simulated and real sensors."""
