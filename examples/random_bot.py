"""A bot that gives a few legal orders at random: python examples/random_bot.py"""

import random

from realpolitik import Game, Seat


def random_bot(seat: Seat) -> None:
    # Seeded, so that a game with this bot can be played again.
    dice = random.Random(f"{seat.land} {seat.turn}")
    for _ in range(3):
        # Each order changes what is legal.
        if legal := seat.legal_orders():
            seat.order(**dice.choice(legal))


if __name__ == "__main__":
    game = Game("duel", ai={"aria": "idle"})
    while game.turn < 30 and not game.over:
        random_bot(game.seat("aria"))
        game.run(1)
    print(game.briefing("aria"))
