BEGIN;

CREATE TABLE macros (
    user_id INTEGER NOT NULL,
    name    TEXT    NOT NULL,       -- folded
    dice    TEXT    NOT NULL,
    PRIMARY KEY (user_id, name)
) STRICT, WITHOUT ROWID;

-- Each user's latest rolls, for their buttons, for repeating and for autocomplete.
CREATE TABLE rolls (
    id        INTEGER PRIMARY KEY,  -- the interaction that made it, so later rolls have higher ids
    user_id   INTEGER NOT NULL,
    table_id  INTEGER REFERENCES tables ON DELETE CASCADE,  -- NULL away from any table
    dice      TEXT    NOT NULL,     -- with macros written out
    macros    TEXT    NOT NULL,     -- the names of those macros
    reason    TEXT    NOT NULL,
    secrecy   TEXT CHECK (secrecy IN ('me', 'gm', 'blind')),
    character TEXT,
    result    TEXT    NOT NULL,     -- marked text; kept only for a secret roll
    revealed  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX rolls_by_user ON rolls (user_id);
CREATE INDEX rolls_by_table ON rolls (table_id);

PRAGMA user_version = 2;
COMMIT;
