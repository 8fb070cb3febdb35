"""The methods that a user adds: their recipes, and the word vectors that they rank with."""
