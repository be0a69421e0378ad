"""The manual runs.

A block marked `file=NAME` is written out, and a `python` block is run. In a `console` block each
`$` line is run, and must print the lines that follow it, in order.
"""

import re
import runpy
import shlex
import subprocess
import sys

import pytest

from helpers import ROOT, command

RUNNABLE = (
    "tutorial",
    "scenarios",
    "classic",
    "politics",
    "why",
    "python",
    "replay",
    "testing",
    "lab",
    "toolkit",
    "utility",
    "strategist",
)
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]

BLOCK = re.compile(r"^```(\w+)(.*)\n((?:.*\n)*?)```", re.MULTILINE)


def squeezed(text):
    return " ".join(text.split())


def run_session(session, exit_code, folder):
    for entry in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        line, *expected = entry.splitlines()
        program, *words = shlex.split(line)
        done = command(*words, cwd=folder)
        printed = squeezed(done.stdout + done.stderr)
        assert (program, done.returncode) == ("realpolitik", exit_code), printed
        for part in (squeezed(it) for it in expected if it.strip() not in ("", "...")):
            assert part in printed, f"{line}\n{done.stdout}{done.stderr}"
            printed = printed.partition(part)[2]


@pytest.mark.parametrize(
    "page", [it for it in PAGES if it.stem in (*RUNNABLE, "README")], ids=lambda it: it.stem
)
def test_a_page_does_what_it_says(page, write, tmp_path):
    ran = 0
    for language, marks, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        marked = dict(mark.split("=") for mark in marks.split())
        if "file" in marked:
            write(marked["file"], text)
        elif language == "console":
            run_session(text, int(marked.get("exit", 0)), tmp_path)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True)
        ran += language in ("console", "python")
    assert ran


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings
            ]


def test_the_reference_is_up_to_date():
    for path, text in runpy.run_path(str(ROOT / "tools" / "reference.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run: python tools/reference.py"
