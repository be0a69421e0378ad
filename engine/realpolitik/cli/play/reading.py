"""Lines from a keyboard, with history and completion where there is readline; or from a pipe."""

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from realpolitik.cli.play.briefing import tell
from realpolitik.files.text import decode

#: Takes the line up to the word being typed, and that word.
Completer = Callable[[str, str], list[str]]


def from_keyboard(prompt: Callable[[], str], complete: Completer) -> Iterator[str]:
    _set_up_readline(complete)
    while True:
        try:
            yield input(prompt())
        except KeyboardInterrupt:
            print("\n(`quit` leaves the game)")
        except UnicodeDecodeError:
            tell("That line is not in this terminal's encoding; ids always work.")
        except EOFError:
            print()
            return


def _set_up_readline(complete: Completer) -> None:
    if sys.platform == "win32":
        return
    with suppress(ImportError):
        import readline

        matches: list[str] = []

        def completer(text: str, state: int) -> str | None:
            if not state:
                matches[:] = complete(readline.get_line_buffer()[: readline.get_begidx()], text)
            return matches[state] if state < len(matches) else None

        readline.set_completer(completer)
        readline.set_completer_delims(" \t")
        is_libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def from_pipe(prompt: Callable[[], str]) -> Iterator[str]:
    """Each line is echoed, so that the output reads as a dialogue, and is answered at once."""
    while sys.stdin and (data := sys.stdin.buffer.readline()):
        # Wide text cannot be cut at the byte of a newline.
        if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data += sys.stdin.buffer.read()
        for line in map(str.strip, decode(data, "standard input").split("\n")):
            if line and not line.startswith("#"):
                tell(prompt() + line)
                yield line
