"""Copies that share whatever never changes."""

import copy
from typing import Self


class Copyable:
    """`mutable` names the attributes that are changed in place, and so are copied too."""

    mutable: tuple[str, ...] = ()

    def copy(self) -> Self:
        """Make a copy that goes on independently of this one."""
        twin = copy.copy(self)
        for name in self.mutable:
            if (value := getattr(self, name)) is not None:
                setattr(twin, name, value.copy())
        return twin
