-- What the owner added to a record in a reference manager. It goes wherever the record does.
CREATE TABLE labels (
    paper INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- tags or collections
    name TEXT NOT NULL,  -- a collection's is its path: Thesis/Methods
    PRIMARY KEY (paper, position, kind, name),
    FOREIGN KEY (paper, position) REFERENCES parts ON DELETE CASCADE
) WITHOUT ROWID;

-- Notes are no part of a paper's texts, so that no index and nothing published can have them.
CREATE TABLE notes (
    number INTEGER PRIMARY KEY,
    paper INTEGER NOT NULL,
    position INTEGER NOT NULL,
    lang TEXT NOT NULL,
    text TEXT NOT NULL,
    FOREIGN KEY (paper, position) REFERENCES parts ON DELETE CASCADE
);
CREATE INDEX notes_by_record ON notes (paper, position);

CREATE TABLE note_words (
    word TEXT NOT NULL,  -- a folded form, or a lemma
    note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    count INTEGER NOT NULL,
    PRIMARY KEY (word, note)
) WITHOUT ROWID;
CREATE INDEX note_words_by_note ON note_words (note);
