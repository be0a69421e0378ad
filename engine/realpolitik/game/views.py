"""Read-only views of lands and provinces, for Python programs. They follow the game as it goes."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from realpolitik.rules import economy
from realpolitik.rules.diplomacy import opinions, pledges
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World

if TYPE_CHECKING:
    import networkx as nx


class LandView:
    __slots__ = ("_land", "_world")

    def __init__(self, world: World, land: Land) -> None:
        self._world, self._land = world, land

    def __repr__(self) -> str:
        return f"<Land {self.id}: {len(self.provinces)} provinces, {self.army:,} troops>"

    @property
    def id(self) -> str:
        return self._land.id

    @property
    def name(self) -> str:
        return self._land.name

    @property
    def ai(self) -> str:
        return self._land.ai

    @property
    def alive(self) -> bool:
        return self._land.alive

    @property
    def capital(self) -> str | None:
        return self._land.capital.id if self._land.capital else None

    @property
    def provinces(self) -> list[str]:
        return [province.id for province in self._land.provinces]

    @property
    def gold(self) -> int:
        return self._land.gold

    @property
    def income(self) -> int:
        return economy.income(self._world.rules, self._land)

    @property
    def upkeep(self) -> int:
        return economy.upkeep(self._world.rules, self._land)

    @property
    def army(self) -> int:
        """All its troops: at home, with allies and on the march."""
        return self._land.army

    @property
    def population(self) -> int:
        return self._land.population

    @property
    def score(self) -> int:
        return self._land.score

    @property
    def relations(self) -> dict[str, str]:
        """Its wars and treaties, by the other land's id. Neutral lands are left out."""
        return dict(sorted((other.id, it.state) for other, it in self._land.relations.items()))

    @property
    def overlord(self) -> str | None:
        return self._land.overlord.id if self._land.overlord else None

    @property
    def guarantors(self) -> list[str]:
        return sorted(it.id for it in pledges.given_toward("guarantee", self._land))

    @property
    def coalition(self) -> list[str]:
        """The lands in the coalition against it."""
        return sorted(it.id for it in pledges.given_toward("coalition", self._land))

    @property
    def opinions(self) -> dict[str, dict[str, int]]:
        """By land, the labelled terms whose sum is its opinion. Lands with none are left out."""
        world = self._world
        known = (about for holder, about in world.impressions if holder is self._land)
        terms = {it.id: dict(opinions.terms(world, self._land, it)) for it in known}
        return {id: found for id, found in sorted(terms.items()) if found}

    @property
    def reputation(self) -> int:
        return sum(opinions.terms(self._world, None, self._land).values())

    @property
    def weariness(self) -> int:
        return self._land.weariness

    @property
    def technologies(self) -> list[str]:
        return list(self._land.technologies)

    @property
    def researching(self) -> str | None:
        return self._land.researching

    @property
    def institution(self) -> str | None:
        return self._land.institution

    @property
    def bonuses(self) -> dict[str, float]:
        return self._land.bonuses.as_factors()

    def standing(self) -> dict[str, int]:
        """Its row of the standings."""
        return {
            "alive": self.alive,
            "provinces": len(self._land.provinces),
            "population": self.population,
            "army": self.army,
            "gold": self.gold,
            "score": self.score,
        }


class ProvinceView:
    __slots__ = ("_province",)

    def __init__(self, province: Province) -> None:
        self._province = province

    def __repr__(self) -> str:
        return f"<Province {self.id}: {self.owner or 'no owner'}, {self.army:,} troops>"

    @property
    def id(self) -> str:
        return self._province.id

    @property
    def name(self) -> str:
        return self._province.name

    @property
    def sea(self) -> bool:
        return self._province.sea

    @property
    def owner(self) -> str | None:
        return self._province.owner.id if self._province.owner else None

    @property
    def army(self) -> int:
        """The owner's troops here, or the natives."""
        return self._province.army

    @property
    def guests(self) -> dict[str, int]:
        return dict(sorted((land.id, troops) for land, troops in self._province.guests.items()))

    @property
    def population(self) -> int:
        return self._province.population

    @property
    def richness(self) -> int:
        return self._province.richness

    @property
    def buildings(self) -> Mapping[str, int]:
        return {str(name): level for name, level in self._province.buildings.items()}


class Views:
    """Those of one world, each made when it is first asked for."""

    def __init__(self, world: World) -> None:
        self.world = world

    @cached_property
    def lands(self) -> Mapping[str, LandView]:
        return MappingProxyType({it.id: LandView(self.world, it) for it in self.world.lands})

    @cached_property
    def provinces(self) -> Mapping[str, ProvinceView]:
        return MappingProxyType({it.id: ProvinceView(it) for it in self.world.provinces})

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        return self.world.atlas.named_graph()
