"""The options that `play` and `serve` share."""

from collections.abc import Callable
from typing import Any

import click


def seat_options(command: Callable[..., Any]) -> Callable[..., Any]:
    delegate = click.option(
        "--delegate",
        metavar="KINDS",
        help="Leave these kinds of order to the land's AI: armies, economy, diplomacy.",
    )
    is_open = click.option(
        "--open", "is_open", is_flag=True, help="Show all, and not only what the land knows."
    )
    return delegate(is_open(command))
