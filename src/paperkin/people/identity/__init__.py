"""Which of the names on papers are one person's, and whom a typed name means."""
