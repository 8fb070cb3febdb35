"""The owner's list of topics, and tagging papers with them in every language."""
