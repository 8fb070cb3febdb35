"""Full texts, whose title, authors and abstracts are found by layout and wording."""
