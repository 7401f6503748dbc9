BEGIN;

-- A thread's channel, 0 for a channel of its own, and NULL until the bot has seen which it is.
ALTER TABLE tables ADD COLUMN parent_id INTEGER;
-- When its channel was found to be deleted.
ALTER TABLE tables ADD COLUMN deleted_at REAL;
ALTER TABLE tables ADD COLUMN recoveries INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_deleted ON tables (deleted_at) WHERE deleted_at IS NOT NULL;

-- Made a GM by somebody else, and yet to run the table. Until then they share no templates with its other GMs.
ALTER TABLE gms ADD COLUMN appointed INTEGER NOT NULL DEFAULT 0;

-- A reminder that could not be posted in its time is not posted later.
ALTER TABLE steps ADD COLUMN reminder INTEGER NOT NULL DEFAULT 0;
UPDATE steps SET reminder = 1 WHERE message_id IS NULL AND user_id IS NULL AND public LIKE '⏰%';
CREATE INDEX steps_with_snapshot ON steps (table_id) WHERE snapshot IS NOT NULL;

-- `gm` becomes JSON: [kind, marked text] for each line. Where the channel saw other words than the GM,
-- each version is kept as a secret for its own readers. Characters 64978 to 64980 are a secret's fences.
CREATE TEMP TABLE old_lines AS
    WITH versions (step, place, opens, closes, text) AS (
        SELECT id, 0, '', '', gm FROM steps WHERE gm = public
        UNION ALL SELECT id, 1, char(64978), char(64979, 64980), gm FROM steps WHERE gm != public
        UNION ALL SELECT id, 2, char(64978, 64979), char(64980), public FROM steps WHERE gm != public),
    kinds (mark, kind) AS (VALUES ('## ', 'title'), ('### ', 'heading'), ('> ', 'narration'), ('-# ', 'note'))
    SELECT step, json_array(
        coalesce(kind, 'story'), opens || substr(line.value, coalesce(length(mark), 0) + 1) || closes) AS line
    FROM versions
    JOIN json_each('[' || replace(json_quote(replace(text, char(10), char(65007))), char(65007), '","') || ']') AS line
    LEFT JOIN kinds ON substr(line.value, 1, length(mark)) = mark
    WHERE text != '' ORDER BY step, place, line.key;
CREATE INDEX old_lines_by_step ON old_lines (step);
UPDATE steps SET gm = (
    SELECT json_group_array(json(line)) FROM (SELECT line FROM old_lines WHERE step = steps.id ORDER BY rowid))
    WHERE gm != '';
DROP TABLE old_lines;
UPDATE rolls SET result = json_array(json_array('story', result)) WHERE result != '';

-- Who has sat where, as far back as undo reaches.
CREATE TABLE former_seats (
    table_id     INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    seat         INTEGER NOT NULL,
    character_id INTEGER NOT NULL,  -- it may have been deleted since
    user_id      INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX former_seats_by_user ON former_seats (user_id);
INSERT OR IGNORE INTO former_seats (table_id, seat, character_id, user_id)
    SELECT table_id, seat, id, user_id FROM characters WHERE sheet IS NOT NULL AND table_id IS NOT NULL;

-- Each of a server's GMs gets a copy of its templates.
ALTER TABLE templates RENAME TO unowned_templates;
CREATE TABLE templates (
    guild_id INTEGER NOT NULL,
    system   TEXT    NOT NULL,
    key      TEXT    NOT NULL,            -- the name, folded
    name     TEXT    NOT NULL,
    stats    TEXT    NOT NULL,
    user_id  INTEGER NOT NULL DEFAULT 0,  -- 0 if the server had no GM: it is then for those with Manage Server
    PRIMARY KEY (guild_id, system, user_id, key)
) STRICT;
INSERT INTO templates (guild_id, system, key, name, stats, user_id)
    SELECT old.guild_id, old.system, key, name, stats, coalesce(user_id, 0) FROM unowned_templates AS old
    LEFT JOIN (SELECT DISTINCT guild_id, user_id FROM gms JOIN tables ON tables.id = table_id) USING (guild_id);
DROP TABLE unowned_templates;

-- A server that has the commands without the bot user counted as departed, however much it played.
UPDATE departed_guilds SET at = max(at, coalesce((
    SELECT max(steps.at) FROM tables JOIN steps ON steps.id = tables.head
    WHERE tables.guild_id = departed_guilds.guild_id AND steps.user_id IS NOT NULL), at));

PRAGMA user_version = 3;
COMMIT;
