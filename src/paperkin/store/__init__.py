"""The library's SQL, its migrations, and the index files derived from them."""
