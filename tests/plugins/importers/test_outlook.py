import struct

import compressed_rtf
import pytest

from cortive_kit import Kit
from support.outlook import compound_file, properties
from support.own_library import SAMPLES

NINE_O_CLOCK = (0x40, (1709629200 + 11644473600) * 10**7)
ROWS = "<tr><td>Site<td>User<td>Password<tr><td>bank<td>anna<td>Tulip77"


def test_a_message_reads_as_any_other_mail(own):
    inner = properties({0x001A: "IPM.Note", 0x0037: "Earlier", 0x1000: "Old words."}, 24)
    parts = {
        "__recip_version1.0_#00000000": {0x3001: "Bo", 0x39FE: "bo@example.com", 0x0C15: (3, 1)},
        "__recip_version1.0_#00000001": {0x3001: "Cy", 0x3003: "/O=FIRM/CN=CY", 0x0C15: (3, 2)},
        "__attach_version1.0_#00000000": {
            0x3707: "Fähre.pdf",
            0x3701: (SAMPLES / "ferry.pdf").read_bytes(),
        },
    }
    storages = {name: properties(values, 8) for name, values in parts.items()}
    storages["__attach_version1.0_#00000001"] = properties({}, 8) | {"__substg1.0_3701000D": inner}
    values = {0x0037: "Café", 0x0C1A: "Zoë", 0x5D01: "z@example.com", 0x0039: NINE_O_CLOCK}
    message = properties(values | {0x1000: "At nine.\r\nPier 2."}, **storages)
    capture = own.imported("a.msg", compound_file(message))
    assert (capture["title"], capture["source"]) == ("Café", "eml_import")
    assert capture["timestamp"] == "2024-03-05T09:00:00+00:00"
    assert capture["content"].startswith(
        "From: Zoë <z@example.com>\nTo: Bo <bo@example.com>\nCc: Cy\n\n"
        "At nine.\nPier 2.\n\nAttachment: Fähre.pdf\n\n"
    )
    assert "The office closes at five" in capture["content"]
    assert capture["content"].endswith("Subject: Earlier\n\nOld words.")


def in_rtf(html):
    tags = html.replace("<", r"{\*\htmltag64 <").replace(">", r">}\htmlrtf x\par\htmlrtf0 ")
    fonts = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}}"
    word = r"\htmlrtf {\f1\htmlrtf0 \'c4\'e0\htmlrtf }\htmlrtf0 "
    rtf = rf"{{\rtf1\ansi\ansicpg1252\fromhtml1 {fonts}{tags.replace('Да', word)}}}"
    return {0x1009: compressed_rtf.compress(rtf.encode())}


@pytest.mark.parametrize("kept", [in_rtf, lambda html: {0x1013: html.encode()}])
def test_a_table_stays_one_though_the_plain_body_has_lost_it(own, kept):
    plain = "Да\r\nSite\r\nUser\r\nPassword\r\nbank\r\nanna\r\nTulip77"
    values = {0x0037: "Logins", 0x1000: plain} | kept(f"<p>Да</p><table>{ROWS}</table>")
    with Kit.open() as kit:
        (key,) = kit.files.add(own.write("a.msg", compound_file(properties(values)))).ids
        text = kit.get(key).content
    assert text.startswith("Да\n\nSite | User | Password\nbank | anna | ") and "Tulip" not in text


def test_an_appointment_in_a_code_page(own):
    names = {"__substg1.0_00030102": struct.pack("<I2xHI2xH", 0x820D, 0, 0x8208, 1)}
    message = properties({0x3FFD: (3, 1251), 0x8000: NINE_O_CLOCK, 0x8001: "Pier 2"})
    message |= {"__nameid_version1.0": names, "__substg1.0_0037001E": "Обед".encode("cp1251")}
    capture = own.imported("a.msg", compound_file(message))
    assert capture["title"] == "Обед"
    assert capture["content"] == "Start: 2024-03-05 09:00\nWhere: Pier 2"


def test_refusals(own):
    encrypted = compound_file(properties({0x001A: "IPM.Note.SMIME"}))
    assert "encrypted" in own.refusal("a.msg", encrypted)
    assert "damaged" in own.refusal("b.msg", encrypted[:600])
    assert "not a message of Outlook" in own.refusal("c.msg", (SAMPLES / "sums.xls").read_bytes())
