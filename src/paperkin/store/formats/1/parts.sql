-- The records that each paper is made of, the most trusted first. Keeping them apart is what lets
-- a record be read again, corrected or withdrawn after it has been merged.
CREATE TABLE parts (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    position INTEGER NOT NULL,
    digest INTEGER NOT NULL,  -- of the record as it was read
    kind TEXT NOT NULL,  -- bound, harvested, entry or document
    name TEXT NOT NULL,  -- the user's id, an OAI identifier with its repository, or a file's own key
    source TEXT NOT NULL,
    files TEXT NOT NULL,  -- one path a line
    content TEXT,  -- JSON; NULL when it is the paper itself
    PRIMARY KEY (paper, position)
) WITHOUT ROWID;

-- Hashes of what a new record may share with a paper: a digest, a name, a DOI, a title, a file.
CREATE TABLE clues (
    clue INTEGER NOT NULL,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    PRIMARY KEY (clue, paper)
) WITHOUT ROWID;
CREATE INDEX clues_by_paper ON clues (paper);

-- Ids that were merged away.
CREATE TABLE aliases (
    id TEXT PRIMARY KEY,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX aliases_by_paper ON aliases (paper);

-- Harvested records that were withdrawn while hidden, and are to be hidden if they come back.
CREATE TABLE hidden_origins (
    origin TEXT PRIMARY KEY
) WITHOUT ROWID;

-- From when the next harvest of each repository and set asks for changes.
CREATE TABLE harvests (
    url TEXT NOT NULL,
    set_spec TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (url, set_spec)
) WITHOUT ROWID;
