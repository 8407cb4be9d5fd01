"""What the standard technologies do to prices. Range and output are in the board's own rules."""

from collections.abc import Iterator

from projections.board.questions import Price, RepairCost
from projections.g40.world import GlobalWorld
from projections.questions import Stage, Step
from projections.rules import Chapter

chapter = Chapter[GlobalWorld]("g40.technology")


@chapter.answers(Price)
def cheaper_units(world: GlobalWorld, question: Price) -> Iterator[Step]:
    for name, technology in world.advances(question.nation):
        if question.unit in technology.prices:
            yield Step(Stage.REPLACE, "g40.price", technology.prices[question.unit], name)


@chapter.answers(RepairCost)
def cheaper_repairs(world: GlobalWorld, question: RepairCost) -> Iterator[Step]:
    for name, technology in world.advances(question.nation):
        if technology.halves_repairs:
            yield Step(Stage.SCALE, "g40.price", 1, name, per=2)
