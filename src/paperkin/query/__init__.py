"""From what was typed to what is searched for: operators, corrections and keyboard layouts."""
