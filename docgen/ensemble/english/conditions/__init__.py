"""The tests in a method, as clauses that a caller can understand."""
