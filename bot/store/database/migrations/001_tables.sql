BEGIN;

CREATE TABLE tables (
    id        INTEGER PRIMARY KEY,  -- the channel or thread
    guild_id  INTEGER NOT NULL,
    system    TEXT    NOT NULL,
    settings  TEXT    NOT NULL,     -- JSON
    plans     TEXT    NOT NULL,     -- JSON: orders, queued turns, autopilot
    clock     TEXT    NOT NULL,     -- JSON: the deadline, and who is away
    due_at    REAL,                 -- the clock's next event
    prompt    INTEGER NOT NULL,
    last_id   INTEGER NOT NULL,
    head      INTEGER,              -- the step that holds the current snapshot
    redo      TEXT    NOT NULL,     -- JSON: undone steps, the next to redo last
    log_from  INTEGER,
    tracker   INTEGER
) STRICT;
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE gms (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX gms_by_user ON gms (user_id);

CREATE TABLE steps (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id       INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    user_id        INTEGER,
    interaction_id INTEGER UNIQUE,
    at             REAL NOT NULL,
    summary        TEXT NOT NULL,   -- the change that the snapshot shows, as undo lists it
    public         TEXT NOT NULL,
    gm             TEXT NOT NULL,
    dice           TEXT NOT NULL,   -- JSON: [roller, sides, face, by hand] for each die
    parent         INTEGER,         -- the step whose snapshot undo goes back to
    message_id     INTEGER,         -- NULL until delivered; 0 when there is nothing to show
    snapshot       TEXT             -- NULL when the game did not change, or undo no longer reaches it
) STRICT;
CREATE INDEX steps_by_table ON steps (table_id);
CREATE INDEX steps_undelivered ON steps (table_id) WHERE message_id IS NULL;

CREATE TABLE characters (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    system   TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    table_id INTEGER REFERENCES tables DEFERRABLE INITIALLY DEFERRED,
    seat     INTEGER,               -- with table_id: where it sits, or last sat, which redo needs
    sheet    TEXT,                  -- NULL while seated: the sheet is then in the table's snapshot
    CHECK (sheet IS NOT NULL OR (table_id IS NOT NULL AND seat IS NOT NULL))
) STRICT;
CREATE INDEX characters_by_user ON characters (user_id, guild_id);
CREATE INDEX characters_by_table ON characters (table_id);

CREATE TABLE templates (
    guild_id INTEGER NOT NULL,
    system   TEXT    NOT NULL,
    key      TEXT    NOT NULL,      -- the name, folded
    name     TEXT    NOT NULL,
    stats    TEXT    NOT NULL,
    PRIMARY KEY (guild_id, system, key)
) STRICT;

-- Refused commands that a Queue it button can still pick up.
CREATE TABLE drafts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    action   TEXT    NOT NULL
) STRICT;
CREATE INDEX drafts_by_user ON drafts (table_id, user_id);

CREATE TABLE luck (
    user_id INTEGER NOT NULL,
    sides   INTEGER NOT NULL,
    face    INTEGER NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (user_id, sides, face)
) STRICT, WITHOUT ROWID;

CREATE TABLE reminded_by_dm (user_id INTEGER PRIMARY KEY) STRICT;

CREATE TABLE departed_guilds (guild_id INTEGER PRIMARY KEY, at REAL NOT NULL) STRICT;

CREATE TABLE synced_commands (application_id INTEGER PRIMARY KEY, digest TEXT NOT NULL) STRICT;

PRAGMA user_version = 1;
COMMIT;
