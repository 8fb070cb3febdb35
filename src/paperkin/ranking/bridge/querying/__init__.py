"""From a query to scored papers."""
