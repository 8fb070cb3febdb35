CREATE TABLE studies (
    name TEXT PRIMARY KEY,
    top INTEGER NOT NULL,  -- how many of a method's results are pooled for a target
    lang TEXT NOT NULL,  -- which results: any, same, other or a code
    targets TEXT NOT NULL  -- JSON object: the main language by paper id
);

CREATE TABLE study_runs (
    study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
    method TEXT NOT NULL,
    results TEXT NOT NULL,  -- JSON object: by target, a ranked list of [paper id, main language]
    PRIMARY KEY (study, method)
);

CREATE TABLE raters (
    name TEXT PRIMARY KEY,
    scripted INTEGER NOT NULL  -- a program, not a person
);

CREATE TABLE study_links (
    study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
    rater TEXT NOT NULL REFERENCES raters,
    secret_hash TEXT NOT NULL UNIQUE,
    PRIMARY KEY (study, rater)
);

-- A rating belongs to a pair, not to a study or a method. It names papers by id, so that it
-- outlives a paper that is removed and added again.
CREATE TABLE ratings (
    target TEXT NOT NULL,
    candidate TEXT NOT NULL,
    rater TEXT NOT NULL REFERENCES raters,
    grade INTEGER CHECK (grade BETWEEN 0 AND 3),  -- NULL: the rater could not judge
    rated_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    PRIMARY KEY (target, candidate, rater)
) WITHOUT ROWID;
