"""How the course tells an instructor that it cannot be made."""


class Fault(Exception):
    """The message names the cause, and is all that is printed."""
