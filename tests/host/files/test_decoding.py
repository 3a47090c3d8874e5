import codecs
import random
import re

import pytest

from cortive_kit import KitError, UsageError
from cortive_kit.files import decode

TEXT = "Zoë’s café\nopens at nine"
LEGACY = {
    "cp1252": [
        *("Café", "Grüße aus München", "It’s “only” €5 – £4", "¿Vienes mañana?"),
        *("20°C ± 2", "5 ± 1 mm", "½ cup", "3 × 4 m for £20"),
    ],
    "cp1250": ["Schůzka je ve čtvrtek odpoledne", "Jutro jadę do Łodzi, będę późno."],
    "cp1251": ["Паром отходит в девять утра", "Notes: позвонить маме"],
    "koi8_r": ["Паром отходит в девять утра"],
    "cp1253": ["Το πλοίο φεύγει στις εννέα"],
    "cp1254": ["Toplantı perşembe günü"],
    "cp1255": ["המעבורת יוצאת בתשע בבוקר"],
    "cp1256": ["تغادر العبارة في التاسعة صباحا"],
    "cp874": ["เรือออกเวลาเก้าโมงเช้า"],
    "cp932": ["天気予報", "明日の天気予報は晴れです。"],
    "euc_jp": ["会議は木曜日の午後三時から"],
    "iso2022_jp": ["明日の天気予報は晴れです。"],
    "gb18030": ["周末去杭州看西湖"],
    "cp950": ["明天的天氣預報是晴天。"],
    "cp949": ["안녕하세요", "내일 날씨는 맑겠습니다."],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize(("encoding", "text"), [(e, t) for e, each in LEGACY.items() for t in each])
def test_code_pages_are_recognised(encoding, text):
    assert decode(text.encode(encoding)) == text
    long = "An English line.\n" * 3000 + f"{text}\n" * 20
    assert decode(long.encode(encoding)) == long


def test_a_few_stray_bytes_do_not_spoil_utf8():
    assert decode("Zoë Müller, caf".encode() + b"\xe9 ok") == "Zoë Müller, café ok"
    assert decode("西湖的天气".encode()[:-1]) == "西湖的天"


def test_a_declared_charset_is_honoured_unless_the_bytes_are_unicode():
    assert decode("Rīga".encode("cp1257"), "windows-1257") == "Rīga"
    assert decode("①".encode("cp932"), "Shift_JIS") == "①"
    assert decode(TEXT.encode(), "iso-8859-1") == TEXT
    for label in ("utf-8", "utf-16", "zlib", "no-such-thing", "unicode_escape", "a\0"):
        assert decode(TEXT.encode("cp1252"), label) == TEXT


@pytest.mark.parametrize("text", ["BM is a car", "\x1b[31mred\x1b[0m ok\n" * 9, "a +AGE- x~{ab~}"])
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_add_names_a_guess_and_remembers_the_encoding_that_settles_it(own):
    file = own.write("a.txt", "Rīga".encode("cp1257"))
    own.write("b.txt", "Rīga".encode("utf-16"))
    own.write("c.txt", "Rīga")
    (warning,) = own.add().warnings
    assert re.fullmatch(rf"Read {re.escape(str(file))} as \w+\. .*--encoding\.", warning)
    assert own.add(encoding="Windows-1257").warnings == ()
    assert {capture["content"] for capture in own.captures()} == {"Rīga"}
    own.write("a.txt", "Cēsis".encode("cp1257"))
    own.files.sync()
    assert own.found("Cēsis") == ["a"]
    assert len(own.add(encoding="auto").warnings) == 1
    with pytest.raises(UsageError, match="Unknown encoding 'zlib'"):
        own.add(encoding="zlib")


def test_a_stray_byte_costs_only_itself_once_the_user_says_utf8(own):
    own.files.add(own.write("a.txt", "Zoë Müller, caf".encode() + b"\xe9 ok"), encoding="utf-8")
    assert own.captures()[0]["content"] == "Zoë Müller, caf\ufffd ok"


def test_control_characters_are_cleaned_and_the_rest_is_searchable(own):
    capture = own.imported("a.txt", "gate\0code \x1b[31mred\x1b[0m\fcafe\u0301 so\xadft\x1a")
    assert capture["content"] == "gate code red\ncafé soft"


def test_any_bytes_give_text_or_a_refusal():
    rng = random.Random(2)
    marks = [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE, b"\x1b$B"]
    for _ in range(150):
        data = rng.choice(marks) + rng.randbytes(rng.choice([0, 1, 3, 20, 300]))
        try:
            assert "\r" not in decode(data)
        except KitError as error:
            assert str(error) == "it is not text"
