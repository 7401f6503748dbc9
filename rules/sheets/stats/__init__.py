"""The stats line: `level 2, str +2, weapon Long Sword d8+1 slashing`. Each game brings its own keys."""

from rules.sheets.stats.entry import (
    MOST,
    Adjustment,
    Entry,
    Verb,
    Writing,
    modifier_text,
    read_number,
    without_adjustment,
)
from rules.sheets.stats.keys import (
    MOST_OF_A_KIND,
    Key,
    Labelled,
    Named,
    Thing,
    Use,
    Written,
    find,
    flag_key,
    list_key,
    modifier_key,
    number_key,
)
from rules.sheets.stats.line import (
    BadEntry,
    Sheet,
    entries,
    keys_in,
    match_key,
    quoted,
    quoted_secret,
    stats_line,
    swallowed,
    write_stats,
)
from rules.sheets.stats.natural import BaseWeapon, read_any_weapon

__all__ = [
    "MOST", "MOST_OF_A_KIND", "Adjustment", "BadEntry", "BaseWeapon", "Entry", "Key", "Labelled", "Named", "Sheet",
    "Thing", "Use", "Verb", "Writing", "Written", "entries", "find", "flag_key", "keys_in", "list_key", "match_key",
    "modifier_key", "modifier_text", "number_key", "quoted", "quoted_secret", "read_any_weapon", "read_number",
    "stats_line", "swallowed", "without_adjustment", "write_stats",
]  # fmt: skip
