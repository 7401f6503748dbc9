BEGIN;

-- The name of the encounter that the log tells of, and the step that ended it.
ALTER TABLE tables ADD COLUMN log_name TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN log_to INTEGER;
UPDATE tables SET log_name = coalesce((
    SELECT json_extract(snapshot, '$.encounter') || '' FROM steps WHERE id = log_from AND json_valid(snapshot)), '');
UPDATE tables SET log_to = (
    SELECT max(id) FROM steps WHERE table_id = tables.id AND id >= log_from AND instr(public, '## 🏁'))
WHERE (SELECT json_type(snapshot, '$.encounter') FROM steps WHERE id = head AND json_valid(snapshot)) = 'null';

-- The message that holds the prompt's buttons.
ALTER TABLE tables ADD COLUMN card INTEGER;

-- JSON: what a change did outside its snapshot, for undo to take back. NULL if nothing.
ALTER TABLE steps ADD COLUMN side_effects TEXT;

PRAGMA user_version = 4;
COMMIT;
