"""Term lists as people keep them: sheets, SKOS thesauri and TBX termbases."""
