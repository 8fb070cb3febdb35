-- What `add` was given, for `sync` to read again. A path is kept as bytes: it need not be Unicode.
CREATE TABLE sources (
    number INTEGER PRIMARY KEY,
    location BLOB NOT NULL UNIQUE,  -- an absolute path, or an address
    columns TEXT,  -- JSON object; NULL where format 1 did not keep it
    sets TEXT NOT NULL DEFAULT '[]'  -- JSON list, in which '' is the whole repository
);

-- Each source's files as they were last read. An address counts as its own one file.
CREATE TABLE source_files (
    number INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    path BLOB NOT NULL UNIQUE,
    stamp TEXT,  -- size and times; empty if too fresh to trust; NULL if it must be read again
    checksum TEXT NOT NULL DEFAULT '',
    skipped INTEGER NOT NULL DEFAULT 0  -- how many of its records are known to be unreadable
);
CREATE INDEX source_files_by_source ON source_files (source);
CREATE INDEX source_files_by_checksum ON source_files (checksum);

-- Which records each file has, and of which papers.
CREATE TABLE listings (
    file INTEGER NOT NULL REFERENCES source_files ON DELETE CASCADE,
    digest INTEGER NOT NULL,  -- as in `parts`
    position INTEGER NOT NULL,
    paper INTEGER REFERENCES papers ON DELETE SET NULL,  -- NULL once the user removed it
    state INTEGER NOT NULL DEFAULT 0,  -- 0: in the file; 1: it left; 2: and outlived a prune
    PRIMARY KEY (file, digest)
) WITHOUT ROWID;
CREATE INDEX listings_by_paper ON listings (paper);
CREATE INDEX listings_that_left ON listings (state) WHERE state = 1;

-- Format 1 knew the file or folder of an entry, and the path of a document. The folder stands as
-- one file until it is read again.
CREATE TEMPORARY TABLE known AS
    SELECT CASE kind WHEN 'entry' THEN path_from_literal(source) ELSE CAST(name AS BLOB) END AS path,
           digest, paper
    FROM parts WHERE (kind = 'entry' AND source != '') OR (kind = 'document' AND name != '')
    ORDER BY paper, position;
INSERT OR IGNORE INTO sources (location) SELECT path FROM known ORDER BY rowid;
INSERT INTO source_files (source, path) SELECT number, location FROM sources;
INSERT OR IGNORE INTO listings (file, digest, position, paper)
    SELECT number, digest, known.rowid, paper FROM known JOIN source_files USING (path);
DROP TABLE known;

-- A harvested record's name starts with its repository's address, without the scheme.
INSERT INTO sources (location, columns, sets)
    SELECT CAST(url AS BLOB), '{}', json_group_array(set_spec) FROM harvests GROUP BY url;
INSERT INTO source_files (source, path) SELECT number, location FROM sources WHERE sets != '[]';
INSERT OR IGNORE INTO listings (file, digest, position, paper)
    SELECT source_files.number, digest, 0, paper
    FROM (SELECT DISTINCT url FROM harvests)
    JOIN source_files ON path = CAST(url AS BLOB)
    JOIN parts ON kind = 'harvested'
        AND instr(name, rtrim(substr(url, instr(url, '://') + 3), '/') || ' ') = 1;
