"""Sentences about what a method returns or yields."""
