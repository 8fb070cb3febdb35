CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- One row per transaction that changed papers. An index records the row it was built at; the
-- random token tells it apart from the same number in a restored backup that went another way.
CREATE TABLE revisions (
    number INTEGER PRIMARY KEY,
    token TEXT NOT NULL
);
INSERT INTO revisions VALUES (0, lower(hex(randomblob(8))));

-- Indexes refer to papers by number, so a number is never used twice.
CREATE TABLE papers (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,  -- when it was last written
    hidden INTEGER NOT NULL DEFAULT 0,
    lang TEXT NOT NULL,
    year INTEGER,
    venue TEXT NOT NULL,
    doi TEXT NOT NULL COLLATE NOCASE,
    url TEXT NOT NULL,
    authors TEXT NOT NULL,  -- JSON list
    affiliations TEXT NOT NULL,  -- JSON list
    citation TEXT NOT NULL  -- JSON object
);
CREATE INDEX papers_by_revision ON papers (revision);
CREATE INDEX papers_by_facet ON papers (hidden, lang, year);
CREATE INDEX papers_by_doi ON papers (doi) WHERE doi != '';
CREATE INDEX papers_by_url ON papers (url) WHERE url != '';

CREATE TABLE texts (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    position INTEGER NOT NULL,
    lang TEXT NOT NULL,
    title TEXT NOT NULL,
    keywords TEXT NOT NULL,  -- JSON list
    abstract TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (paper, position)
);
CREATE INDEX texts_by_lang ON texts (lang, paper);
