BEGIN;

-- When each server's data goes: NULL while the bot is a member. A server that has no row is yet to be looked at.
-- `departed_guilds` held both removals and servers with only the commands, so none of its rows is a known removal.
CREATE TABLE guilds (id INTEGER PRIMARY KEY, purge_at REAL) STRICT;
CREATE INDEX guilds_to_purge ON guilds (purge_at) WHERE purge_at IS NOT NULL;
INSERT INTO guilds (id, purge_at) SELECT guild_id, at + 730 * 86400 FROM departed_guilds;
INSERT OR IGNORE INTO guilds (id)
    SELECT guild_id FROM tables UNION SELECT guild_id FROM characters
    UNION SELECT guild_id FROM templates UNION SELECT guild_id FROM random_tables;
DROP TABLE departed_guilds;

-- The encounters before a table's latest, which is in `tables`.
CREATE TABLE earlier_logs (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    log_from INTEGER NOT NULL,
    log_to   INTEGER NOT NULL,
    log_name TEXT    NOT NULL,
    PRIMARY KEY (table_id, log_from)
) STRICT, WITHOUT ROWID;
-- Only their ends were logged, so each reaches back to the end before it. An end that was undone is none.
INSERT INTO earlier_logs (table_id, log_from, log_to, log_name)
    WITH marks AS (
        SELECT table_id, steps.id, public LIKE '⏪%' AS is_undo,
            lead(public LIKE '⏪%', 1, 0) OVER (PARTITION BY table_id ORDER BY steps.id) AS is_undone
        FROM steps JOIN tables ON tables.id = table_id
        WHERE steps.id < log_from AND (
            instr(char(10) || public, char(10) || '## 🏁') OR public LIKE '⏪%~~🏁%' OR public LIKE '⏩ The GM redoes: 🏁%'))
    SELECT table_id, lag(id, 1, 0) OVER (PARTITION BY table_id ORDER BY id) + 1, id, ''
    FROM marks WHERE NOT is_undo AND NOT is_undone;

-- The narration of queued turns that never ran, kept for whoever wrote it.
CREATE TABLE dropped_narration (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,  -- whose turn it was for
    text     TEXT    NOT NULL
) STRICT;
CREATE INDEX dropped_narration_by_table ON dropped_narration (table_id, user_id);

-- Whether a step played on, as an action or an answer does and an edit does not. Earlier steps count as playing.
ALTER TABLE steps ADD COLUMN moved_on INTEGER NOT NULL DEFAULT 1;

PRAGMA user_version = 9;
COMMIT;
