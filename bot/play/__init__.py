"""The use cases: what each command does at a table."""
