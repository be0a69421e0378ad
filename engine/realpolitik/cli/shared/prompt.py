"""The prompt of `play` and `console`: lines from a keyboard, or from a pipe."""

import codecs
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from realpolitik.files.overwrite_guard import note_input
from realpolitik.files.text import decode

#: Takes the line up to the word being typed, and that word. Gives what may replace the word.
Complete = Callable[[str, str], list[str]]


def is_typed() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def lines(
    prompt: Callable[[], str], complete: Complete, on_interrupt: Callable[[], None]
) -> Iterator[str]:
    """Each line is given as soon as it has come. Ctrl-C at the keyboard drops the one begun."""
    if not is_typed():
        return _from_pipe()
    # prompt_toolkit takes as long to import as a short game takes to play.
    from realpolitik.cli.shared import keyboard

    return keyboard.lines(prompt, complete, on_interrupt)


def _from_pipe() -> Iterator[str]:
    note_input(Path("/dev/stdin"), "the commands that are being read")
    while data := sys.stdin.buffer.readline():
        # Wide text cannot be cut at the byte of a newline.
        if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data += sys.stdin.buffer.read()
        yield from decode(data, "standard input").removesuffix("\n").split("\n")
