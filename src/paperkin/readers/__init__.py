"""Sources of papers: one file per format."""
