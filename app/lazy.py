"""An attribute worked out when first read. `functools.cached_property` takes a lock, which a step cannot afford."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make, self._name, self.__doc__ = make, make.__name__, make.__doc__

    def __get__(self, instance: Any, owner: type) -> T:
        value = instance.__dict__[self._name] = self._make(instance)
        return value

    if TYPE_CHECKING:

        def __set__(self, instance: Any, value: T) -> None: ...
