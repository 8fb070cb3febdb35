"""The part of a paper that answers a query, with the matching words marked."""
