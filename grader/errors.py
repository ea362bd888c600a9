"""The one error that users see as a message, without a traceback."""


class KitError(Exception):
    """Wrong usage, bad input from staff or a fault of the kit. The command exits with 2."""
