"""The user's say over stored data: forgetting, carrying over, exporting and importing."""
