"""Users' text in a message."""


def printable(text: object) -> str:
    """The text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))
