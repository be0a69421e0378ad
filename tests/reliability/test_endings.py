import os
import signal
import time

import psutil
import pytest

from helpers import started
from realpolitik import Game

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals to groups of processes")

HANG = """
mod.on("turn_end", function()
  print("hanging")
  string.find(("a"):rep(3000), ".-.-.-.-.-.-b")
end)
"""


def ending(process):
    """Its children share the pipe, so this waits for them too."""
    try:
        said = process.communicate(timeout=120)[1]
    finally:
        process.kill()
    return process.returncode, said.decode()


@pytest.mark.parametrize("line", ["run duel --turns 1", "run duel --turns 1 --json", "run --help"])
def test_a_closed_pipe_ends_quietly(line):
    reading, writing = os.pipe()
    os.close(reading)
    process = started(*line.split(), stdout=writing)
    os.close(writing)
    assert ending(process) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")  # noqa: PTH110
def test_output_to_a_full_disk_is_said_in_one_line():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        process = started("run", "duel", "--turns", 1, stdout=full)
    assert ending(process) == (2, "realpolitik: No space left on device\n")


def test_ctrl_c_ends_a_call_that_hangs_in_lua(write):
    process = started("run", "duel", "--mod", write("hang.lua", HANG), "--limit", "seconds=1000")
    assert b"hanging" in process.stderr.readline()
    time.sleep(0.2)
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (130, "")


@pytest.mark.parametrize(
    "line", ["odds duel --when false --seeds 1..99999 --jobs 1", "check duel --turns 1"]
)
def test_ctrl_c_is_quiet_while_another_process_starts(line):
    process = started(*line.split())

    def has_a_child_that_imports():
        children = psutil.Process(process.pid).children()
        theirs = [it for it in children if "resource_tracker" not in "".join(it.cmdline())]
        return any(it.cpu_times().user > 0.02 for it in theirs)

    while process.poll() is None and not has_a_child_that_imports():
        time.sleep(0.005)
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (130, "")


def test_an_interruption_at_any_moment_of_a_turn_is_no_fault_of_a_mod(write):
    asking = """mod.ai("asker", { turn = function(me)
      for _ = 1, 1000 do me:can("gift", me.neighbours[1], 1) end
    end })"""
    blueprint = Game("duel", mods=[write("asker.lua", asking)], ai="asker").blueprint()
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for _ in range(30):
            game = Game(blueprint)
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.002)
                game.run(1000)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
