"""Sentences about methods that are called for what they do, and not for a result."""
