"""A dataclass that nobody may change, for the values that a folder has thousands of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value_class(*, kw_only: bool = False, slots: bool = False) -> Callable[[type[T]], type[T]]:
    """Returns a decorator that makes a dataclass which is frozen to mypy alone.

    One that Python freezes takes nearly three times as long to build. It can be hashed, unless it
    says for itself what is equal or how to hash.
    """

    def decorate(cls: type[T]) -> type[T]:
        is_hashed = "__hash__" not in vars(cls)
        return dataclass(kw_only=kw_only, slots=slots, unsafe_hash=is_hashed)(cls)

    return decorate
