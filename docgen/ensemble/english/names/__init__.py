"""Sentences from the words of a name."""
