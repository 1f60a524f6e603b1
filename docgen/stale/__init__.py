"""Which comments an edit made untrue, and which are provably wrong today."""
