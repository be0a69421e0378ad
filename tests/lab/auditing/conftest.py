import pytest

from realpolitik.lab.auditing.auditor import Entry, watched
from realpolitik.lab.auditing.findings import FindingTally


@pytest.fixture
def audit(start):
    """The findings of one game, which is played in this process."""

    def audit(scenario, lua=None, **options):
        game = start(scenario, lua, mods=["audit"], **options).run()
        findings, seen = {}, watched(game)
        for name, entry in game.evaluate('storage("audit").catalogue.check').items():
            tally = FindingTally(name, Entry(**entry))
            tally.add(game.seed, seen)
            findings[name] = tally.finding(lambda *_: None)
        return findings

    return audit
