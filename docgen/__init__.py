"""Write, check and count docstrings and Javadoc."""

__version__ = "0.1.0"
