"""What the world notes as it changes, so that the mirror is sent nothing else."""

from dataclasses import dataclass, field

from realpolitik.world.pieces import Land, Offer, Pair, Province, Regard


@dataclass(slots=True)
class Changes:
    """What has changed since the mirror last looked. The order within a set never matters."""

    #: Army or population.
    provinces: set[Province] = field(default_factory=set)
    #: Anything else about a province.
    reshaped: set[Province] = field(default_factory=set)
    #: Gold, totals or research.
    lands: set[Land] = field(default_factory=set)
    #: One table of a land, by its name.
    tables: set[tuple[Land, str]] = field(default_factory=set)
    #: Anything else about a land.
    reformed: set[Land] = field(default_factory=set)
    #: Lands that were born, oldest first.
    born: list[Land] = field(default_factory=list)
    relations: set[Pair] = field(default_factory=set)
    #: Each as it is made, with True, and as it ends, with False.
    offers: list[tuple[Offer, bool]] = field(default_factory=list)
    #: Lands to or from which these have come or gone.
    ultimatums: set[Land] = field(default_factory=set)
    pledges: set[Land] = field(default_factory=set)
    impressions: set[Regard] = field(default_factory=set)
    decisions: bool = False
    #: Whether a war's score may have changed with no event to show it.
    wars: bool = False
    #: If the marches have changed: how many of the oldest have not.
    marches_kept: int | None = None
    #: After a turn, for each living land: index, gold, people, income, upkeep, weariness, arming.
    accounts: list[int] = field(default_factory=list)

    def keep_marches(self, count: int) -> None:
        if self.marches_kept is None or count < self.marches_kept:
            self.marches_kept = count
