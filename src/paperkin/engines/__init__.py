"""Where queries are answered: in this process, or on a search cluster."""
