"""What `why --json` prints."""

import json
from typing import Any

import msgspec

from realpolitik.lab.explain.decisions import Decision
from realpolitik.lab.explain.never import Funnel
from realpolitik.lab.explain.turn import Explanation


def as_json(result: Explanation | Funnel | Decision) -> Any:
    if not isinstance(result, Explanation):
        found = json.loads(msgspec.json.encode(result, enc_hook=dict))
        return {key: value for key, value in found.items() if key != "names"}
    fields = msgspec.structs.asdict(result)
    del fields["game"]
    fields["events"] = [event.as_dict() for event in result.events]
    fields["causes"] = [
        msgspec.structs.asdict(chain) | {"events": [event.as_dict() for event in chain.events]}
        for chain in result.causes
    ]
    fields["settlements"] = [
        msgspec.structs.asdict(settlement) | {"peace": settlement.peace.as_dict()}
        for settlement in result.settlements
    ]
    return json.loads(msgspec.json.encode(fields))
