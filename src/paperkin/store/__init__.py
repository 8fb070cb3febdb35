"""All SQL, the migrations, and the index files derived from them."""
