"""Data sets and trainers. Nothing here is imported by a normal run."""
