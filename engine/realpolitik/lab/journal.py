"""A file of finished work, a line for each piece, from which a stopped run can go on."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Generic, TypeVar

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.atomic_write import check_writable, writing

Entry = TypeVar("Entry")

# The lines with which a run begins and ends.
_BEGUN, _FINISHED = b'"begun"\n', b'"finished"\n'


def append(file: IO[bytes], line: bytes) -> None:
    """To an unbuffered file, in one piece: a kill or a full disk leaves no half of a line."""
    with writing(Path(file.name)):
        end = file.seek(0, 2)
        try:
            while line:
                line = line[file.write(line) :]
        except OSError:
            file.truncate(end)
            raise


class Journal(Generic[Entry]):
    """It lies beside the output, as `NAME.resume`. Its first line has a digest of each input."""

    def __init__(
        self, output: Path, entry: type[Entry], inputs: Mapping[str, str], resume: bool
    ) -> None:
        check_writable(output)
        self._path = output.with_name(f"{output.name}.resume")
        check_writable(self._path)
        self._decoder = msgspec.json.Decoder(entry)
        if resume and output.exists() and not self._path.exists():
            message = f"cannot be resumed: {self._path.name}, the record of its run, is missing"
            raise ScenarioError(Problem(f"{message}; leave out --resume", str(output)))
        self._inputs = inputs
        self._file: IO[bytes] | None = None
        self._has_begun = False
        with writing(self._path):
            if not resume and self._is_unfinished():
                message = (
                    "its last run has not finished; --resume goes on with it. "
                    f"To begin again, delete {self._path.name} or write to another file"
                )
                raise ScenarioError(Problem(message, str(output)))
            if resume and self._path.exists() and self._path.stat().st_size:
                self._check(inputs)
                self._file = self._path.open("r+b", buffering=0)

    def begin(self) -> IO[bytes]:
        """An earlier journal stays until there is something to put in its place."""
        if not self._file:
            with writing(self._path):
                self._file = self._path.open("wb", buffering=0)
            append(self._file, msgspec.json.encode(self._inputs) + b"\n")
        if not self._has_begun:
            self._has_begun = True
            append(self._file, _BEGUN)
        return self._file

    def finish(self) -> None:
        append(self.begin(), _FINISHED)

    def _is_unfinished(self) -> bool:
        if not self._path.exists():
            return False
        with self._path.open("rb") as file:
            file.seek(max(0, file.seek(0, 2) - len(_FINISHED)))
            return file.read() not in (_FINISHED, b"")

    def _refusal(self, cause: str) -> ScenarioError:
        remedy = f"write to another file, or delete {self._path.name} and leave out --resume"
        message = f"cannot be resumed: {cause}; {remedy}"
        return ScenarioError(Problem(message, str(self._path.with_suffix(""))))

    def _check(self, inputs: Mapping[str, str]) -> None:
        with self._path.open("rb") as file:
            try:
                earlier = msgspec.json.decode(file.readline(), type=dict[str, str])
            except msgspec.DecodeError:
                raise self._refusal(f"{self._path.name} is damaged") from None
        if changed := [name for name in inputs if earlier.get(name) != inputs[name]]:
            raise self._refusal(f"its inputs have changed ({', '.join(changed)})")

    def entries(self) -> Iterator[tuple[int, Entry]]:
        """Each with its place. A last line that was cut short is dropped."""
        if not self._file:
            return
        with self._path.open("rb") as file:
            place = len(file.readline())
            for number, line in enumerate(file, 2):
                if not line.endswith(b"\n"):
                    self._file.truncate(place)
                    return
                if line not in (_BEGUN, _FINISHED):
                    yield place, self._decoded(line, number)
                place += len(line)

    def _decoded(self, line: bytes, number: int) -> Entry:
        try:
            return self._decoder.decode(line)
        except msgspec.DecodeError:
            raise self._refusal(f"line {number} of {self._path.name} is damaged") from None

    def read(self, place: int) -> Entry:
        with self._path.open("rb") as file:
            file.seek(place)
            return self._decoder.decode(file.readline())

    def add(self, entry: Entry) -> None:
        append(self.begin(), msgspec.json.encode(entry) + b"\n")

    def close(self) -> None:
        if self._file:
            self._file.close()
