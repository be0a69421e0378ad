"""What the parts of `Scripts` may ask of it. They cannot import it, since it imports them."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from realpolitik.errors import ModError
from realpolitik.scripting.bridge.mirror import Mirror
from realpolitik.scripting.bridge.runtime import Runtime
from realpolitik.scripting.bridge.services import Services
from realpolitik.scripting.mods.registry import Callback, Registry
from realpolitik.scripting.stored_data import StoredData
from realpolitik.support.limits import Limits
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


class Host(Protocol):
    world: World
    limits: Limits
    runtime: Runtime
    mirror: Mirror
    registry: Registry
    services: Services
    stored: StoredData
    delivered: int

    def call(self, callback: Callback, land: Land | None = None) -> None: ...

    def ask(
        self,
        callback: Callback,
        land: Land | None,
        values: Mapping[str, Any] | None = None,
        number: int | None = None,
    ) -> Any: ...

    def placed(self, error: ModError, callback: Callback, land: Land | None = None) -> ModError: ...

    def load_late(self, ai: str) -> None: ...

    def rescore(self, lands: Iterable[Land]) -> None: ...

    def deliver(self) -> None: ...
