-- The keeper's topics, in the order of the file that they came from.
CREATE TABLE topics (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    names TEXT NOT NULL,  -- JSON object: the name by language
    terms TEXT NOT NULL,
    url TEXT NOT NULL
);

-- Derived from the topics' terms, and made again when papers are added.
CREATE TABLE tags (
    topic INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    score REAL NOT NULL,
    PRIMARY KEY (topic, paper)
) WITHOUT ROWID;
CREATE INDEX tags_by_paper ON tags (paper);
