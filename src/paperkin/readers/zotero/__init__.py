"""Zotero's own database, from version 5 on."""
