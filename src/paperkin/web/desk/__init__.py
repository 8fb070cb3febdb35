"""The owner's private pages."""
