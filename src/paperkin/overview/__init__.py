"""The collection as a visitor sees it: lists, look-ups, suggestions, counts and the map."""
