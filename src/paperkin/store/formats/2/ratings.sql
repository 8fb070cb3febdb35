-- A rating now belongs to a study. It still names papers by id, so that it outlives a paper that
-- is removed and added again.
CREATE TABLE study_ratings (
    number INTEGER PRIMARY KEY,  -- the order in which pairs were first rated
    study TEXT REFERENCES studies ON DELETE SET NULL,  -- NULL once the study is removed
    target TEXT NOT NULL,
    candidate TEXT NOT NULL,
    rater TEXT NOT NULL REFERENCES raters,
    grade INTEGER CHECK (grade BETWEEN 0 AND 3),  -- NULL: the rater could not judge
    rated_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    reused INTEGER NOT NULL DEFAULT 0,  -- copied from another study
    UNIQUE (study, target, candidate, rater)
);

-- In format 1 every study counted every rating, so each keeps all those of its targets.
INSERT INTO study_ratings (study, target, candidate, rater, grade, rated_at, reused)
    SELECT name, target, candidate, ratings.rater, grade, rated_at,
           name IS NOT NULL AND study_links.rater IS NULL
    FROM ratings
    LEFT JOIN studies ON target IN (SELECT key FROM json_each(targets))
    LEFT JOIN study_links ON study = name AND study_links.rater = ratings.rater
    ORDER BY rated_at;
DROP TABLE ratings;
