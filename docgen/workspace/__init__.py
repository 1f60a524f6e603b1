"""Finding, reading and writing files, and talking to git."""
