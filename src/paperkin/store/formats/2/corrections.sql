-- The owner's corrections, which are laid over what a paper's records say.
CREATE TABLE edits (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    field TEXT NOT NULL,  -- a text's field names its language: title:ru
    value TEXT NOT NULL,  -- JSON
    PRIMARY KEY (paper, field)
) WITHOUT ROWID;

-- The edits of harvested papers that were withdrawn, in case they come back.
CREATE TABLE withdrawn_edits (
    origin TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (origin, field)
) WITHOUT ROWID;

-- DOIs and URLs that lead to a paper besides its own: those of what was merged into it.
CREATE TABLE former_addresses (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    doi TEXT NOT NULL,
    url TEXT NOT NULL,
    PRIMARY KEY (paper, doi, url)
) WITHOUT ROWID;
INSERT OR IGNORE INTO former_addresses
    SELECT paper, json_extract(content, '$.doi') AS its_doi, json_extract(content, '$.url') AS its_url
    FROM parts JOIN papers ON number = paper
    WHERE content IS NOT NULL AND (its_doi NOT IN ('', doi) OR its_url NOT IN ('', url));
