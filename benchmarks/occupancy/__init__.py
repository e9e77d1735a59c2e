"""Occupancy deviations on real and simulated homes. Run `python -m benchmarks.occupancy`."""
