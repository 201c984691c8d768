"""A user's method that is a program: its command line, environment, process and output."""

from tnb.core.errors import InputError


class ProgramError(InputError):
    """A user's program failed or gave a bad answer, which no traceback of ours would explain."""
