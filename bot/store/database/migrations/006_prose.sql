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

-- Queued narration, which is logged in whoever's step set it off, and is still its author's to export or erase.
CREATE TABLE quotations (
    step_id INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    gm      TEXT    NOT NULL,  -- its part of each of the step's columns
    public  TEXT    NOT NULL
) STRICT;
CREATE INDEX quotations_by_step ON quotations (step_id);
CREATE INDEX quotations_by_user ON quotations (user_id);

PRAGMA user_version = 6;
COMMIT;
