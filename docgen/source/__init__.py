"""Bytes in, methods and their facts out."""
