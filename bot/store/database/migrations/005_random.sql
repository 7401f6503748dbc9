BEGIN;

CREATE TABLE random_tables (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    key      TEXT    NOT NULL,  -- the name, folded
    name     TEXT    NOT NULL,
    text     TEXT    NOT NULL,  -- its rows as written, one on each line
    PRIMARY KEY (guild_id, user_id, key)
) STRICT;
CREATE INDEX random_tables_by_user ON random_tables (user_id);

PRAGMA user_version = 5;
COMMIT;
