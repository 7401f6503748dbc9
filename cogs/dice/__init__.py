"""Rolls that change no game."""
