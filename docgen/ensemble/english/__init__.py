"""English from names and facts: the words, the phrases, and the tags of a comment."""
