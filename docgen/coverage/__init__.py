"""How much of a project is documented: the counts, and the reports of them."""
