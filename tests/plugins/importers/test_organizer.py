import pytest

from support.own_library import OwnLibrary, counts


def calendar(*entries):
    events = "".join(f"BEGIN:VEVENT\n{each}\nEND:VEVENT\n" for each in entries)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n".replace("\n", "\r\n")


def test_an_event_with_all_its_fields(own):
    event = (
        "UID:1\nSUMMARY:Dentist\\, Zoë\nDTSTART;TZID=Europe/Berlin:20240305T100000\n"
        "DURATION:PT45M\n"
        "RRULE:FREQ=MONTHLY;BYDAY=1TU;UNTIL=20241231T000000Z\nLOCATION:12 Har\n bour Street\n"
        "ATTENDEE;CN=Bo:mailto:bo@example.com\nCATEGORIES:health,family\nSTATUS:CANCELLED\n"
        "DESCRIPTION:Bring the <b>card</b>.\\nRing twice.\n"
        "BEGIN:VALARM\nDESCRIPTION:noise\nEND:VALARM"
    )
    capture = own.imported("a.ics", calendar(event))
    assert capture["content"].split("\n") == [
        "Dentist, Zoë",
        "When: Tuesday 2024-03-05 10:00 CET to 10:45 CET",
        "Repeats: monthly, on 1 Tuesday, until 2024-12-31",
        "Status: cancelled",
        "Where: 12 Harbour Street",
        "With: Bo <bo@example.com>",
        "",
        "Bring the card.",
        "Ring twice.",
    ]
    assert (capture["source"], capture["tags"]) == ("calendar_import", ["health", "family"])
    assert capture["timestamp"] == "2024-03-05T09:00:00+00:00"


@pytest.mark.parametrize(
    ("times", "shown"),
    [
        ("DTSTART:20240305T230000Z", "Wednesday 2024-03-06 08:00 JST"),
        ("DTSTART:20240305T230000", "Tuesday 2024-03-05 23:00"),
        ("DTSTART;VALUE=DATE:20240305\nDTEND;VALUE=DATE:20240306", "Tuesday 2024-03-05"),
        ("DTSTART:20240305\nDTEND:20240308", "Tuesday 2024-03-05 to Thursday 2024-03-07"),
    ],
)
def test_times_are_as_the_user_sees_them(tmp_path, times, shown):
    own = OwnLibrary(tmp_path / "Notes", timezone="Asia/Tokyo")
    assert own.imported("a.ics", calendar(f"SUMMARY:A\n{times}"))["content"] == f"A\nWhen: {shown}"


def test_events_keep_their_ids_and_a_damaged_one_costs_only_itself(own):
    series, moved = "UID:1\nSUMMARY:Choir", "UID:1\nRECURRENCE-ID:20240305\nSUMMARY:Late choir"
    own.write("a.ics", calendar(series, moved, "SUMMARY:No id", "SUMMARY:None either"))
    assert counts(own.add()) == {"added": 4}
    choir = own.ids()["Choir"]
    own.write("a.ics", calendar(moved, "UID:1\nSUMMARY:Band", "UID:2\nSUMMARY:Cut")[:-32])
    assert counts(own.files.sync()) == {"updated": 1, "unchanged": 1, "removed": 2, "skipped": 1}
    assert own.ids()["Band"] == choir


def test_cards_of_an_iphone_and_of_android(own):
    iphone = (
        "VERSION:3.0\nN:Okafor;Ada;;;\nFN:Ada Okafor\nORG:Harbour\\, Ltd;\n"
        "TEL;type=CELL;type=pref:+44 20 7946 0000\nitem1.ADR:;;12 Alma Road;Ghent;;9000;\n"
        "item1.X-ABLabel:Cottage\nBDAY:19800321\nNOTE:Has the key, and\\nfeeds the cat\n"
        "PHOTO;ENCODING=b:AAAA\n AAA\nAAA\nCATEGORIES:Neighbours"
    )
    android = "VERSION:2.1\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=BC=\nller;Zo=C3=AB\n"
    cards = (iphone, f"{android}TEL;HOME:555 0101", f"{android}TEL;WORK:555 0102")
    own.write(
        "a.vcf", "".join(f"BEGIN:VCARD\n{each}\nEND:VCARD\n" for each in cards) + "BEGIN:VCARD"
    )
    assert counts(own.add()) == {"added": 3, "skipped": 1}
    ada, zoe, namesake = own.captures()
    assert ada["content"].split("\n") == [
        "Ada Okafor",
        "Organization: Harbour, Ltd",
        "Mobile phone: +44 20 7946 0000",
        "Cottage address: 12 Alma Road, Ghent, 9000",
        "Birthday: 1980-03-21",
        "Note: Has the key, and",
        "feeds the cat",
    ]
    assert (ada["source"], ada["tags"]) == ("contacts_import", ["Neighbours"])
    assert zoe["content"] == "Zoë Müller\nHome phone: 555 0101"
    assert namesake["content"] == "Zoë Müller\nWork phone: 555 0102"
