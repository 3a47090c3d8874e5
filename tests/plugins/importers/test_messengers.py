import json

import pytest

from cortive_kit import Kit
from support.documents import zipped
from support.own_library import OwnLibrary, counts

SAID = "Ann (21:14): When is the ferry?\n\nBo (21:14): At nine.\nFrom pier 2."


def days(own):
    return {capture["title"]: capture["content"] for capture in own.captures()}


def write(own, archive, files, is_zipped):
    if is_zipped:
        own.write(f"{archive}.zip", zipped(files))
    for name, data in () if is_zipped else files.items():
        own.write(f"{archive}/{name}", data)


@pytest.mark.parametrize(
    "stamp",
    [
        "{d:02}/03/2024, 21:14 - ",
        "3/{d}/24, 9:14\u202fPM - ",
        "[3/{d}/24, 9:14:05 PM] ",
        "\u200e[{d:02}.03.24, 21:14:05] ",
        "{d:02}.03.24, 9:14 abends - ",
        "{d}/3/24, 9:14 p.\xa0m. - ",
        "[{d:02}-03-2024 21:14:05] ",
        "{d}.3.2024 klo 21.14 - ",
        "{d:02}/03/2024 à 21:14 - ",
        "2024-03-{d:02} 21:14 - ",
        "24-03-{d:02}, 21:14 - ",
        "[2024/3/{d} 下午9:14:05] ",
        "2024. 3. {d}. 오후 9:14 - ",
        "{d}\u200f/٣\u200f/٢٠٢٤، ٩:١٤ م - ",
        "{d:02}.03.24 21:14:05: ",
    ],
)
def test_whatsapp_in_each_locale(own, stamp):
    first, second = stamp.format(d=5), stamp.format(d=6)
    own.write(
        "WhatsApp Chat with Bo.txt",
        f"{first}Messages and calls are end-to-end encrypted.\n{first}Ann: When is the ferry?\n"
        f"{first}Bo: <Media omitted>\n{first}Bo: \u200eimage omitted\n"
        f"{first}Bo: At nine.\nFrom pier 2. \u200e<This message was edited>\n{second}Ann: Thanks\n",
    )
    own.add()
    assert days(own) == {"Bo, 2024-03-05": SAID, "Bo, 2024-03-06": "Ann (21:14): Thanks"}
    assert own.captures()[0]["timestamp"] == "2024-03-05T21:14:00+00:00"


@pytest.mark.parametrize(
    ("stamps", "first", "is_warned"),
    [
        (["01/02/2024, 00:05", "13/02/2024, 00:05"], "2024-02-01T00:05", False),
        (["01/02/2024, 00:05", "02/01/2024, 00:05"], "2024-01-02T00:05", False),
        (["1/2/24, 12:05 AM"], "2024-01-02T00:05", True),
        (["1/2/24, 12:05 pm"], "2024-02-01T12:05", True),
        (["01.02.24, 12:05"], "2024-02-01T12:05", False),
    ],
)
def test_the_whole_chat_tells_the_order_of_its_dates(own, stamps, first, is_warned):
    own.write("_chat.txt", "".join(f"[{each}] Ann: Hello\n" for each in stamps))
    assert any("read two ways" in each for each in own.add().warnings) is is_warned
    assert own.captures()[0]["timestamp"].startswith(first)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_later_export_of_an_iphone_adds_only_the_new_days(own, is_zipped):
    lines = [f"[{day}.03.24, 21:14:05] Ann: Hello\n" for day in (15, 16)]
    write(own, "WhatsApp Chat - Family", {"_chat.txt": lines[0]}, is_zipped)
    own.add()
    write(own, "WhatsApp Chat - Family", {"_chat.txt": "".join(lines)}, is_zipped)
    assert counts(own.files.sync()) == {"added": 1, "unchanged": 1}
    assert own.titles() == ["Family, 2024-03-15", "Family, 2024-03-16"]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("[2024-03-05 09:14:00] INFO: up\n[2024-03-05 09:15:00] ERROR: down", "txt_import"),
        ("05.03.2024 09:14 - Woke up\n06.03.2024 09:14 - Lunch: soup", "txt_import"),
        ("05.03.2024, 09:14 - Ann: Hello\n05.03.2024, 09:14 - Bo: Hi", "whatsapp_import"),
    ],
)
def test_a_renamed_chat_is_told_from_a_log_and_a_diary(own, text, source):
    assert own.imported("a.txt", text)["source"] == source


def telegram_json():
    def message(sender, text):
        return {"date": "2024-03-05T21:14:05", "from": sender, "from_id": "user1", "text": text}

    answer = ["At ", {"type": "bold", "text": "nine"}, ".\nFrom pier 2."]
    messages = [message("Ann", "When is the ferry?"), message("Bo", ""), message("Bo", answer)]
    return {"name": "Bo", "id": 1, "messages": messages}


def test_telegram_as_json_for_one_chat_or_all_and_as_a_page(own):
    def message(sender, body):
        return (
            '<div class="message default clearfix"><div class="pull_right date details" '
            f'title="05.03.2024 21:14:05 UTC+01:00">21:14</div>{sender}{body}</div>'
        )

    name, text = (
        '<div class="from_name">\n{}\n</div>'.format,
        '<div class="text">\n{}\n</div>'.format,
    )
    forwarded = (
        '<div class="forwarded body">' + name("Cy") + text("At <b>nine</b>.<br>From pier 2.")
    )
    page = (
        '<div class="text bold">\nBo\n</div><div class="page_body chat_page">'
        + message(name("Ann"), text("When is the ferry?"))
        + message(name("Bo"), "")
        + message("", forwarded)
    )
    everything = {"about": "Your data from Telegram", "chats": {"list": [telegram_json()]}}
    files = {
        "a.json": json.dumps(telegram_json()),
        "b.json": json.dumps(everything),
        "c.html": page,
    }
    for file, content in files.items():
        capture = own.imported(file, content)
        assert (capture["title"], capture["content"]) == ("Bo, 2024-03-05", SAID)
        assert capture["timestamp"].startswith("2024-03-05T21:14")


@pytest.mark.parametrize("is_zipped", [False, True])
def test_slack_has_names_for_ids_and_the_users_own_clock(tmp_path, is_zipped):
    own = OwnLibrary(tmp_path / "Notes", timezone="Asia/Tokyo")
    messages = [
        {"user": "U1", "subtype": "channel_join", "text": "noise"},
        {"user": "U1", "text": "<@U2> see <#C1|trips> &amp; <https://example.com/a|the plan>"},
        {"user": "U3", "user_profile": {"real_name": "Cy"}, "files": [{"name": "a.pdf"}]},
    ]
    files = {
        "users.json": json.dumps([{"id": "U1", "real_name": "Ann"}, {"id": "U2", "name": "bo"}]),
        "ferry/2024-03-05.json": json.dumps([{"ts": "1709679600.0001", **m} for m in messages]),
        "ferry/2024-03-06.json": '[{"ts": "1709779600.0001", "te',
    }
    write(own, "Slack export", files, is_zipped)
    assert any("damaged" in skip.reason for skip in own.add().skips)
    assert days(own) == {
        "#ferry, 2024-03-06": "Ann (08:00): @bo see #trips & the plan (https://example.com/a)\n\n"
        "Cy (08:00): Attachment: a.pdf"
    }
    assert own.captures()[0]["timestamp"] == "2024-03-05T23:00:00+00:00"


def test_a_question_finds_its_day_and_a_password_stays_hidden(own):
    own.write(
        "WhatsApp Chat with Bo.txt",
        "15.03.24, 09:14 - Ann: The ferry to Lisbon leaves from pier 2\n"
        "16.03.24, 09:14 - Ann: the wifi password is\n16.03.24, 09:15 - Ann: Tulip-77-xq\n",
    )
    with Kit.open() as kit:
        kit.files.add(own.folder)
        assert "pier 2" in kit.recall("Where does the ferry to Lisbon leave from?").text
        (wifi,) = kit.search("wifi", source="whatsapp", from_date="2024-03-16").results
    assert wifi.title == "Bo, 2024-03-16" and "Tulip" not in wifi.excerpt
