-- The version of each harvested record that was last taken in.
CREATE TABLE harvested_versions (
    origin TEXT PRIMARY KEY,  -- as `name` in `parts`
    datestamp TEXT NOT NULL,  -- by the repository's clock, in UTC
    metadata_prefix TEXT NOT NULL
) WITHOUT ROWID;
