BEGIN;

-- Of a user's characters in a server, the one last played has the highest.
ALTER TABLE characters ADD COLUMN played INTEGER NOT NULL DEFAULT 0;

-- Whose sheet a roll used: an NPC by name, and a player's character by id.
ALTER TABLE rolls ADD COLUMN who TEXT;
ALTER TABLE rolls ADD COLUMN character_id INTEGER;

-- The secret of a character who is not seated belongs to the table where they last sat.
UPDATE characters SET sheet = json_set(
    json_remove(sheet, '$.combatants[0].secret', '$.combatants[0].real_name'),
    '$.combatants[0].sealed',
    json_object(CAST(last_table AS TEXT), json_object(
        'secret', coalesce(json_extract(sheet, '$.combatants[0].secret'), ''),
        'real_name', json_extract(sheet, '$.combatants[0].real_name'))))
FROM (
    SELECT id AS character_id,
        coalesce(table_id, (SELECT max(table_id) FROM former_seats WHERE character_id = characters.id)) AS last_table
    FROM characters)
WHERE character_id = id AND last_table IS NOT NULL AND iif(json_valid(sheet),
    coalesce(json_extract(sheet, '$.combatants[0].secret'), json_extract(sheet, '$.combatants[0].real_name')), NULL
) IS NOT NULL;

PRAGMA user_version = 10;
COMMIT;
