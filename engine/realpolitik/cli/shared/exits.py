"""How a command says that something went wrong."""

import sys

from realpolitik.support.escaping import printable

FAILED, BAD_INPUT, MOD_FAILED, INTERRUPTED = 1, 2, 3, 130


def complain(error: object) -> None:
    print(printable(str(error)), file=sys.stderr, flush=True)
