-- What the owner has said of terms. A pair holds in both directions.
CREATE TABLE term_pairs (
    number INTEGER PRIMARY KEY,
    term TEXT NOT NULL,
    term_lang TEXT NOT NULL,
    translation TEXT NOT NULL,
    translation_lang TEXT NOT NULL,
    origin TEXT NOT NULL  -- user, blocked, imported or glossary
);

-- Format 1 kept the glossary as a setting: [[[language, term], [language, translation]], ...].
INSERT INTO term_pairs (term_lang, term, translation_lang, translation, origin)
    SELECT json_extract(pair.value, '$[0][0]'), json_extract(pair.value, '$[0][1]'),
           json_extract(pair.value, '$[1][0]'), json_extract(pair.value, '$[1][1]'), 'glossary'
    FROM json_each((SELECT value FROM settings WHERE name = 'glossary')) AS pair
    ORDER BY pair.key;
DELETE FROM settings WHERE name = 'glossary';
