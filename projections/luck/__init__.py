"""How the dice fell, against how they were expected to. See docs/dice.md."""

from projections.luck.throws import Throw, throws

__all__ = ["Throw", "throws"]
