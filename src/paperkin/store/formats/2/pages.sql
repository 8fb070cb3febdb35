-- A JSON list: the place in the body at which each page of its PDF starts.
ALTER TABLE texts ADD COLUMN page_starts TEXT NOT NULL DEFAULT '[]';
