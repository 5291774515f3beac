"""Solutions as text, in every output format."""
