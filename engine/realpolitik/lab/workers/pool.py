"""Where games are played: on this machine's cores, or on a Dask cluster."""

import logging
import os
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.lab.workers.process import Crew

MOST_JOBS = 1024
CONNECT_SECONDS = 10


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Pool(ThreadPoolExecutor):
    """Each of its threads waits on one process. Processes start when they are first needed."""

    def __init__(self, jobs: int | None = None) -> None:
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise ScenarioError(f"jobs must be from 1 to {MOST_JOBS:,}, not {jobs}")
        self.jobs, self.crew = jobs or cores(), Crew()
        super().__init__(self.jobs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Games under way are dropped: nobody is left to want them."""
        super().shutdown(wait=False, cancel_futures=True)
        self.crew.close()
        super().shutdown(wait)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the Dask scheduler at `address`, and how many games it can play at once."""
    try:
        from distributed import Client
    except ImportError:
        raise ScenarioError("--cluster needs Dask: pip install distributed") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    if not address.strip():
        raise ScenarioError("--cluster needs the address of a Dask scheduler")
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        message = f"cannot reach a Dask scheduler there: {error}"
        raise ScenarioError(Problem(message, f"--cluster {address}")) from None
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        if not threads:
            warnings.warn("the cluster has no workers yet; waiting", GameWarning, stacklevel=1)
        yield client.get_executor(pure=False), max(threads, cores())  # type: ignore[no-untyped-call]
