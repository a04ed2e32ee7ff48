"""A table of named conditions, each with a program that needs it. The first that holds wins."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Conclusion = TypeVar("Conclusion")


@dataclass(frozen=True)
class Condition(Generic[Conclusion]):
    name: str
    situation: type  # It is asked only about situations of this type.
    example: str  # A file under tests/programs/examples.
    conclude: Callable[[Any], Conclusion | None]


@dataclass
class Conditions(Generic[Conclusion]):
    rows: list[Condition[Conclusion]] = field(default_factory=list)

    def first_for(self, situation: object) -> Conclusion | None:
        for row in self.rows:
            if isinstance(situation, row.situation) and (conclusion := row.conclude(situation)):
                return conclusion
        return None
