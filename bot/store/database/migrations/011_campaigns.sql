BEGIN;

CREATE TABLE prepared_encounters (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    key      TEXT    NOT NULL,  -- the name, folded
    name     TEXT    NOT NULL,
    text     TEXT    NOT NULL,  -- JSON
    PRIMARY KEY (guild_id, user_id, key)
) STRICT;
CREATE INDEX prepared_encounters_by_user ON prepared_encounters (user_id);

-- Which of their tables a user means in a channel that has none.
CREATE TABLE chosen_tables (
    user_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    table_id   INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, channel_id)
) STRICT;
CREATE INDEX chosen_tables_by_table ON chosen_tables (table_id);

PRAGMA user_version = 11;
COMMIT;
