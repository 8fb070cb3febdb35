"""Papers as text that other tools open. Each writer yields pieces that end with a line break."""
