"""Typed lines, with editing, history and completion."""

import signal
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle


@dataclass
class _ByWord(Completer):
    complete: Callable[[str, str], list[str]]

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before, space, word = document.text_before_cursor.rpartition(" ")
        return (Completion(whole, -len(word)) for whole in self.complete(before + space, word))


def lines(
    prompt: Callable[[], str],
    complete: Callable[[str, str], list[str]],
    on_interrupt: Callable[[], None],
) -> Iterator[str]:
    session: PromptSession[str] = PromptSession(
        completer=_ByWord(complete),
        complete_style=CompleteStyle.READLINE_LIKE,
        enable_suspend=True,
        # The prompt stays on the screen when the answers go to a file.
        output=create_output(always_prefer_tty=True),
    )
    while True:
        # The prompt's event loop takes this over, and `interrupts` needs it back.
        wakeup = signal.set_wakeup_fd(-1)
        try:
            text = session.prompt(prompt())
        except KeyboardInterrupt:
            on_interrupt()
            continue
        except EOFError:
            return
        finally:
            signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        # Pasted text comes in one piece.
        yield from text.removesuffix("\n").split("\n")
