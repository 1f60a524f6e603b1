"""Targets in, verified edits out."""
