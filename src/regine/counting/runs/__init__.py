"""How a count is run and stored. These files know units, not queens."""
