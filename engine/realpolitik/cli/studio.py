"""`realpolitik studio`."""

from contextlib import suppress
from typing import Unpack

import click

from realpolitik.cli.shared import options
from realpolitik.errors import ModError
from realpolitik.game.blueprint import Options
from realpolitik.support.limits import Limits


@options.game_command
@options.number("--turns", type=options.AtLeast(0), help="Open the page after so many turns.")
@options.seed
@options.text("--until", metavar="EXPR", help="Open it once this Lua condition is true.")
@options.number("--port", type=click.IntRange(0, 65535), help="Default: any that is free.")
@options.flag("--no-browser", help="Only print the address.")
def studio(
    scenario: str,
    turns: int | None,
    until: str | None,
    port: int | None,
    no_browser: bool,
    limits: Limits,
    **given: Unpack[Options],
) -> None:
    """Watch, mod, question and play a game in the browser."""
    # Imported here, so that `--help` and the other commands load no server.
    import asyncio
    import threading
    import webbrowser

    from realpolitik.studio import server
    from realpolitik.studio.hub import Hub
    from realpolitik.studio.sources import Opening

    async def ready(hub: Hub, address: str) -> None:
        # A mod that fails in one of these turns is shown in the page.
        with suppress(ModError):
            await hub.prepare(turns, until, given.get("player"))
        click.echo(f"The studio is at {address}\nCtrl-C stops it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    asyncio.run(server.serve(Opening(scenario, limits, given), port or 0, ready))
