BEGIN;

-- `snapshot` becomes JSON text, or that text compressed with zlib. A table's current one is always text.
DROP INDEX steps_with_snapshot;
ALTER TABLE steps ADD COLUMN any_snapshot ANY;
UPDATE steps SET any_snapshot = snapshot, snapshot = NULL WHERE snapshot IS NOT NULL;
ALTER TABLE steps DROP COLUMN snapshot;
ALTER TABLE steps RENAME COLUMN any_snapshot TO snapshot;
CREATE INDEX steps_with_snapshot ON steps (table_id) WHERE snapshot IS NOT NULL;
CREATE INDEX steps_uncompressed ON steps (table_id) WHERE typeof(snapshot) = 'text';

-- When a table with no open encounter loses its undo, unless it changes first. NULL if it has none to lose.
ALTER TABLE tables ADD COLUMN undo_until REAL;
UPDATE tables SET undo_until = strftime('%s', 'now') + 30 * 86400
WHERE (SELECT json_type(snapshot, '$.encounter') FROM steps WHERE id = head AND json_valid(snapshot)) = 'null';
CREATE INDEX tables_losing_undo ON tables (undo_until) WHERE undo_until IS NOT NULL;

PRAGMA user_version = 8;
COMMIT;
