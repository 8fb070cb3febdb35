"""The site: its pages, its JSON API and the widget."""
