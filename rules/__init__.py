"""The games, as pure code: no I/O, no clock, no Discord, no global randomness."""
