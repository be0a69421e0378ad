"""The options that `play` and `serve` share."""

from realpolitik.cli.shared import options

seat_options = options.together(
    options.text(
        "--delegate",
        metavar="KINDS",
        help="Leave these kinds of order to the land's AI: armies, economy, diplomacy.",
    ),
    options.flag("--open", "is_open", help="Show all, and not only what the land knows."),
)
