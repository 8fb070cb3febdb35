"""Studies in which people grade the pairs of papers that methods propose."""
