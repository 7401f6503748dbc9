"""The experiments behind docs/playtest.md."""
