BEGIN;

-- Ordinary messages whose dice have been rolled, so that none is rolled twice.
CREATE TABLE rolled_posts (
    id          INTEGER PRIMARY KEY,  -- the message
    user_id     INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    table_id    INTEGER REFERENCES tables ON DELETE CASCADE,  -- NULL away from any table
    at          REAL    NOT NULL,     -- when it was written
    fingerprint TEXT    NOT NULL,     -- a hash by which a proxy bot's repost is known
    dice        TEXT    NOT NULL      -- JSON: [kind, marked text] for each line
) STRICT;
CREATE INDEX rolled_posts_by_user ON rolled_posts (user_id);
CREATE INDEX rolled_posts_by_channel ON rolled_posts (channel_id, at);
CREATE INDEX rolled_posts_by_table ON rolled_posts (table_id);

PRAGMA user_version = 5;
COMMIT;
