"""Word vectors: their files, and the ways to bring two languages into one space."""
