"""Sheets and other tables, with a record on each row."""
