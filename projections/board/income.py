"""What territories are worth."""

from collections.abc import Iterator

from projections.board.questions import TerritoryValue
from projections.board.world import BoardWorld
from projections.questions import Stage, Step, ask
from projections.rules import Chapter

TERRITORIES = "territories"
TOTAL = "total"
HANDICAP = "handicap"
BOND_ROLL = "war bonds"

chapter = Chapter[BoardWorld]("board.income")


@chapter.answers(TerritoryValue)
def printed_value(world: BoardWorld, question: TerritoryValue) -> Iterator[Step]:
    value = world.territory(question.place).value
    yield Step(Stage.BASE, f"{world.game}.income", value, "printed value")


def value_of(world: BoardWorld, place: str) -> int:
    if len(world.book.answers[TerritoryValue]) == 1:
        return world.territory(place).value  # Asked of every place at every turn: keep it cheap.
    return ask(world, TerritoryValue(place)).value


def territory_income(world: BoardWorld, nation: str) -> int:
    return sum(value_of(world, place) for place in world.territories_of(nation))
