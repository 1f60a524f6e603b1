"""Members that propose summaries, and the verifier that picks one. No files, no git."""
