"""A module for each format, with `render(report, view) -> str`."""
