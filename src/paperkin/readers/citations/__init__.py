"""What reference managers and databases export: BibTeX, CSL-JSON and the tagged formats."""
