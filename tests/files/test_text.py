import codecs
import gzip
import io
import random
import zipfile

import pytest

from realpolitik import ScenarioError
from realpolitik.errors import GameWarning
from realpolitik.files.text import decode
from realpolitik.support import bundled

WESTERN = ["Zürich", "„Groß“", "Ñandú", "Île-de-France", "Århus", "Côte d\u2019Or", "Þingvellir"]
CYRILLIC = ["Русь", "Москва", "Новгород", "Київ", "Тверь"]
ANY = [*WESTERN, *CYRILLIC, "中文", "😀", "Ελλάδα", "Łódź", "€", "→", "──────"]
DUEL = bundled.scenarios()["duel"].read_text(encoding="utf-8")


def scenarios(names):
    for name in names:
        yield DUEL.replace("[lands.aria]", f'[lands.aria]\nname = "{name}"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_reads_back(encoding):
    for text in scenarios(ANY):
        assert decode(f"\ufeff{text}".encode(encoding), "f") == text
        if "32" not in encoding:
            assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("word", ANY)
def test_a_mod_of_one_line_reads_back(word):
    text = f'-- {word}\nmod.set("classic.standard.peace.war_neighbour", 0.05)\n'
    assert decode(text.encode(), "f") == text


@pytest.mark.parametrize(
    "text", ['-- coding: cp1251\nname = "Éire"', '# encoding: cp1252\nname = "Zürich"']
)
def test_a_comment_that_names_another_encoding_is_passed_over(text):
    assert decode(text.encode(), "f") == text


@pytest.mark.parametrize(("page", "names"), [(1252, WESTERN), (1251, CYRILLIC)])
def test_windows_text_reads_back_and_its_encoding_is_named(page, names):
    for text in scenarios(names):
        with pytest.warns(GameWarning, match=f"^f: is not Unicode, and was read as Windows-{page}"):
            assert decode(text.replace("\n", "\r\n").encode(f"cp{page}"), "f") == text


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
def test_nothing_is_empty_text(data):
    assert decode(data, "f") == ""


def zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("a.toml", "name = 'a'")
    return data.getvalue()


@pytest.mark.parametrize("padding", [b"", b"\0"])
@pytest.mark.parametrize(
    ("data", "said"),
    [
        (zipped(), "is a zip archive"),
        (gzip.compress(b"name = 'a'", mtime=0), "is compressed with gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture"),
        (b"\x1bLuaT\0\x19\x93\r\n\x1a\n\4\b\bxV\0\0\0\0\0\0", "is compiled Lua"),
        (random.Random(1).randbytes(5000), "is binary data"),
    ],
    ids=["zip", "gzip", "png", "luac", "noise"],
)
def test_a_binary_file_is_refused_as_what_it_is(data, said, padding):
    with pytest.raises(ScenarioError, match=f"^f: {said}.*, not a text file$"):
        decode(data + padding, "f")


def test_damaged_text_is_refused_rather_than_misread():
    with pytest.raises(ScenarioError, match="f:2: byte 0xe9 fits no encoding"):
        decode("a = 'é'\n".encode() + "b = 'é'\n".encode("cp1252"), "f")
    with pytest.raises(ScenarioError, match="cut short"):
        decode("a = 'é'".encode("utf-16")[:-1], "f")
