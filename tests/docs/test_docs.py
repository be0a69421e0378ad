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

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]

BLOCK = re.compile(r"^```(\w*)(.*)\n((?:.*\n)*?)```", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]


def has_commands(page):
    return any(language in ("console", "python") for language, _, _ in blocks(page))


def squeezed(text):
    return " ".join(text.split())


def run_session(session, exit_code, folder):
    for entry in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        line, *expected = entry.splitlines()
        program, *words = shlex.split(line)
        words = [ROOT / it if it.startswith("tests/") else it for it in words]
        done = command(*words, cwd=folder)
        printed = squeezed(done.stdout + done.stderr)
        assert (program, done.returncode) == ("realpolitik", exit_code), printed
        for part in (squeezed(it) for it in expected if it.strip() not in ("", "...")):
            assert part in printed, f"{line}\n{done.stdout}{done.stderr}"
            printed = printed.partition(part)[2]


@pytest.mark.parametrize("page", list(filter(has_commands, PAGES)), ids=lambda it: it.stem)
def test_a_page_does_what_it_says(page, write, tmp_path):
    for language, marks, text in blocks(page):
        marked = dict(mark.split("=") for mark in marks.split())
        if "file" in marked:
            write(marked["file"], text)
        elif language == "console":
            run_session(text, int(marked.get("exit", 0)), tmp_path)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.stem)
def test_links_lead_somewhere(page):
    for target, anchor in LINK.findall(prose(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = {ROOT / target for target, _ in LINK.findall(prose(ROOT / "README.md"))}
    assert set(PAGES) - linked == {ROOT / "README.md"}


def test_the_architecture_names_files_that_exist():
    engine = [it.as_posix() for it in (ROOT / "engine" / "realpolitik").rglob("*")]
    named = re.findall(r"`([\w/]+\.(?:py|lua))`", prose(ROOT / "docs" / "architecture.md"))
    assert named
    for name in named:
        assert (ROOT / name).exists() or any(it.endswith(f"/{name}") for it in engine), name


def test_the_reference_is_up_to_date():
    for path, text in runpy.run_path(str(ROOT / "tools" / "reference.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run: python tools/reference.py"
