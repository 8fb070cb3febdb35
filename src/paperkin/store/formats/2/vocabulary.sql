-- The files before this one, in alphabetical order, still know these tables by their old names.
ALTER TABLE parts RENAME TO records;
ALTER TABLE clues RENAME TO match_keys;
ALTER TABLE match_keys RENAME COLUMN clue TO match_key;
