"""The study's apparatus: its methods, their evaluation, and rating by people."""
