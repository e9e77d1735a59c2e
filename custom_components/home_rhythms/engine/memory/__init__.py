"""Facts over time, and questions about the past."""
