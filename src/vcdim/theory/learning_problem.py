"""What an online learner needs in advance: a class with members."""

from vcdim.core.errors import InputError


def check_patterns(count: int) -> int:
    """Refuse the empty class."""
    if not count:
        raise InputError("the class has no members, so there is nothing to learn.")
    return count
