-- The methods that a user added. A name is also a folder's, so letter case cannot tell two apart.
CREATE TABLE methods (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    recipe TEXT NOT NULL  -- JSON object
);

-- Paper vectors made elsewhere, which nothing here could make again. They go by the paper's id,
-- so a vector may come before its paper.
CREATE TABLE imported_vectors (
    method TEXT NOT NULL REFERENCES methods ON DELETE CASCADE,
    paper_id TEXT NOT NULL,
    vector BLOB NOT NULL,  -- little-endian float32
    PRIMARY KEY (method, paper_id)
);
