"""Any summariser that transformers can load, as a member. It needs the `torch` extra."""
