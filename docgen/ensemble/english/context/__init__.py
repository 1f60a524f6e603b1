"""Sentences for constructors, and those that rest on text or code outside the method."""
