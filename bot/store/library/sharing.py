"""Who shares templates and random tables with whom, as subqueries. In each, ?1 is a user and ?2 a server."""

_SEATS = "gms AS mine JOIN gms AS theirs USING (table_id) JOIN tables ON tables.id = table_id"

OFFERING = f"SELECT theirs.user_id FROM {_SEATS} WHERE mine.user_id = ?1 AND guild_id = ?2 AND NOT theirs.appointed"
"""Those who run a table where the user is a GM, whether or not the user has taken that up."""

CO_OWNERS = f"SELECT ?1 UNION {OFFERING} AND (NOT mine.appointed OR table_id = ?3)"
"""The user and their co-GMs. A table that they were appointed to, and have yet to run, counts only if it is ?3."""

HEIRS = f"SELECT guild_id, theirs.user_id AS heir FROM {_SEATS} WHERE mine.user_id = ?1 AND NOT mine.appointed"
"""Those who can use what the user has saved, in each server."""
