"""The tags of a comment: its parameters, its result and its exceptions."""
