"""A table as cards."""
