BEGIN;

-- A table's homebrew packs, as their authors wrote them. Of two that name the same thing, the later place wins.
CREATE TABLE packs (
    table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    system TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (table_id, place)
);

PRAGMA user_version = 7;
COMMIT;
