"""Moved to `realpolitik.game.sentences`."""

from realpolitik.game.sentences import amounts, counted, line, sentence

__all__ = ["amounts", "counted", "line", "sentence"]
