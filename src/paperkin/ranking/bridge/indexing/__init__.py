"""From papers to an index."""
