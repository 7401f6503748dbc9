"""Wounds, conditions and effects as data: the book's own, and what packs add."""
