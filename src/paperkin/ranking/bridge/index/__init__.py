"""What an index holds, and the arithmetic that texts and queries share."""
