"""A style-neutral comment: reading it, rendering it, and holding it against the facts."""
