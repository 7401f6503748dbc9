"""The games, as pure code: no I/O, no clock, no Discord, no global randomness."""

import sys

from rules.moved import Moved

sys.meta_path.append(Moved())
