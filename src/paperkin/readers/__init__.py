"""From files and repositories to records, grouped by family of formats."""
