"""XML vocabularies: JATS, Dublin Core, and the exports of databases and journal systems."""
