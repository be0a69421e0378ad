"""Which option an error blames. The engine names the command line's flags."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from realpolitik.errors import Problem, ScenarioError

# The keywords whose flag is not simply their own name.
_FLAGS = {
    "settings": "--set",
    "orders": "--order",
    "with_settings": "--with-set",
    "with_orders": "--with-order",
}


@contextmanager
def renaming(labels: Mapping[str, str]) -> Iterator[None]:
    """Blame the option that the user gave, and not the one that we made of it."""

    def renamed(problem: Problem) -> Problem:
        flag, space, rest = problem.file.partition(" ")
        label = f"{labels.get(flag, flag)}{space}{rest}"
        return replace(problem, file="" if flag in labels and label == problem.key else label)

    try:
        yield
    except ScenarioError as error:
        error.problems = [renamed(problem) for problem in error.problems]
        error.args = tuple(error.problems)
        raise


def as_keywords(keywords: Iterable[str]) -> AbstractContextManager[None]:
    """For a caller in Python, who gave these keywords and no flag."""
    return renaming({_flag(keyword): keyword for keyword in keywords})


def _flag(keyword: str) -> str:
    return _FLAGS.get(keyword, f"--{keyword.replace('_', '-')}")
