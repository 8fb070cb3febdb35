"""A manuscript as its paragraphs and what it cites: LaTeX, Markdown, plain text, Word and PDF."""
