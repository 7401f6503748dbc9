"""Weapons, armor, spells and items."""
