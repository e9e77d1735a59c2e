"""Benchmarks of questions, and the training of their selector."""
