"""One self-contained page for the author of a submission.

`names` gives its file a name, `faults` explains each fault, and `page` puts them together.
"""
