import mailbox
from email.message import EmailMessage

import pytest

from cortive_kit import KitError
from cortive_kit.files import SourceFile
from cortive_plugins.importers.email import _mbox, _message
from support.own_library import SAMPLES, counts


def read(data, is_reply=False):
    return _message.read(data, SourceFile("mail.eml"), is_reply)


def message(subject="Café plan"):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Zoë <zoe@example.com>", "bob@example.com"
    mail["Subject"], mail["Date"] = subject, "Tue, 05 Mar 2024 10:00:00 +0100"
    return mail


def test_a_message_with_alternatives_and_attachments(own):
    mail, inner = message(), message("Earlier")
    mail.set_content("The café opens at nine.", charset="iso-8859-1", cte="quoted-printable")
    mail.add_alternative("<p>The café opens at <b>nine</b>.</p>", subtype="html")
    mail.add_attachment(b"\0\1", maintype="application", subtype="pdf", filename="menü.pdf")
    inner.set_content("Forwarded words.")
    mail.add_attachment(inner)
    capture = own.imported("mail.EML", mail.as_bytes())
    assert (capture["title"], capture["source"]) == ("Café plan", "eml_import")
    assert capture["timestamp"] == "2024-03-05T09:00:00+00:00"
    assert capture["content"].startswith(
        "From: Zoë <zoe@example.com>\nTo: bob@example.com\n\n"
        "The café opens at nine.\n\nAttachment: menü.pdf\n\n"
    )
    assert capture["content"].endswith("Subject: Earlier\n\nForwarded words.")


def test_html_serves_when_the_plain_part_only_points_to_it():
    mail = message()
    mail.set_content("See HTML.")
    html = (
        "<style>p{}</style><![if x]><table><tr><td>Gate<td>B12 &amp; on</table><p>Boarding at nine"
    )
    mail.add_alternative(html, subtype="html")
    assert read(mail.as_bytes()).text.endswith("\n\nGate | B12 & on\n\nBoarding at nine")


@pytest.mark.parametrize("charset", ["iso-2022-jp", "shift_jis", "utf-8"])
def test_east_asian_mail(charset):
    mail = message("天気予報" * 12 + "です")
    mail.set_content("明日は晴れです。", charset=charset, cte="base64")
    document = read(mail.as_bytes())
    assert document.title == mail["Subject"] and document.text.endswith("明日は晴れです。")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_raw_headers_and_a_bad_date(encoding):
    document = read("Subject: Café\r\nDate: soon\r\n\r\nGrüße".encode(encoding))
    assert (document.title, document.date, document.text) == ("Café", None, "Grüße")


def test_flowed_lines_are_joined():
    head = b"Subject: a\nContent-Type: text/plain; format=flowed; delsp=yes\n\n"
    assert read(head + b"time \ntable\nnext").text == "timetable\nnext"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"just words", "not an e-mail"),
        (b"Subject: a\nContent-Type: multipart/encrypted; boundary=b\n\n--b--", "encrypted"),
    ],
)
def test_refusals(data, reason):
    with pytest.raises(KitError, match=reason):
        read(data)


def numbered(number, text="", answers=None):
    mail = message(f"Mail {number}")
    mail["Message-ID"] = f"<{number}@example.com>"
    if answers is not None:
        mail["In-Reply-To"] = f"<{answers}@example.com>"
    mail.set_content(text or f"Words {number}")
    return mail


def fill(box, *mails):
    for mail in mails:
        box.add(mail)
    box.close()


def bodies(own):
    return {c["title"]: c["content"].partition("\n\n")[2] for c in own.captures()}


def test_attachments_go_through_the_other_importers_to_a_depth_of_three(own):
    def attach(mail, name, data):
        mail.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
        return mail

    mail = numbered(4)
    for depth in (3, 2, 1, 0):
        mail = attach(numbered(depth), "inner.eml", mail.as_bytes())
    attach(mail, "../ferry.PDF", (SAMPLES / "ferry.pdf").read_bytes())
    attach(mail, "logins.csv", b"site;password\nshop;x")
    attach(mail, "broken.pdf", b"%PDF-")
    mail.add_attachment("quokka", filename="site.pem")
    mail.add_attachment("Rīga", charset="cp1257", filename="city.log")
    changes = own.files.add(own.write("a.eml", mail.as_bytes()))
    text = bodies(own)["Mail 0"]
    assert "Words 3" in text and "Words 4" not in text and "quokka" not in text
    assert own.imported("b.pdf", (SAMPLES / "ferry.pdf").read_bytes())["content"] in text
    assert "site,password\nshop,x" in text and text.endswith("Attachment: city.log\n\nRīga")
    assert "more than 3 attachments deep" in changes.warnings[0]


def test_html_serves_when_only_it_has_the_table():
    mail = message()
    mail.set_content("site\npassword\nshop\nTulip")
    html = "<table><tr><th>site<th>password<tr><td>shop<td>Tulip</table>"
    mail.add_alternative(html, subtype="html")
    assert read(mail.as_bytes()).text.endswith("\n\nsite | password\nshop | Tulip")


WROTE = "On Tue, Mar 5, 2024 at 10:00 AM Ann Lee <ann@example.com>"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"Yes.\n\n{WROTE} wrote:\n\n> Old\n>> Older\n", "Yes."),
        (f"Yes.\n\n{WROTE}\nwrote:\n> Old\n\n-- \nBo", "Yes. -- Bo"),
        ("Am 05.03.2024 schrieb Ann:\n> Old\n\nYes.", "Yes."),
        ("Yes.\n-----Original Message-----\nFrom: Ann\n\nOld", "Yes."),
        ("Yes.\n\n____________\nFrom: Ann\nSent: Tuesday\n\nOld", "Yes."),
        ("Run this:\n>>> 1 + 1\nYes.\n> Old", "Run this: >>> 1 + 1 Yes."),
        (
            f'<p>Yes.<p>{WROTE} wrote:<blockquote type="cite">'
            "Old<blockquote>x</blockquote>Old</blockquote>Bo",
            "Yes. Bo",
        ),
        ("<p>Yes.<blockquote>A poem</blockquote>", "Yes. A poem"),
    ],
)
def test_quoted_history_leaves_a_reply(text, kept):
    data = f"Subject: a\nContent-Type: text/{'html' if text[0] == '<' else 'plain'}\n\n{text}"
    assert read(data.encode(), is_reply=True).text.split() == kept.split()


@pytest.mark.parametrize("kind", ["mbox", "Maildir", "eml"])
def test_a_quotation_counts_only_where_it_is_the_only_copy(own, kind):
    quote = f"Yes.\n\n{WROTE} wrote:\n> The price"
    mails = [numbered(2, quote, answers=1), numbered(1, "The price"), numbered(3, quote, answers=9)]
    if kind == "eml":
        for number, mail in enumerate(mails):
            own.write(f"{number}.eml", mail.as_bytes())
    else:
        fill(getattr(mailbox, kind)(own.folder / "Inbox"), *mails)
    assert counts(own.add()) == {"added": 3}
    assert bodies(own) == {"Mail 1": "The price", "Mail 2": "Yes.", "Mail 3": quote}


def test_a_mailbox_grows_by_one_capture_and_its_ids_stay(own):
    path = own.folder / "all.mbox"
    fill(mailbox.mbox(path), numbered(1, "a\nFrom here on\nb"), numbered(2))
    own.add()
    before = own.ids()
    fill(mailbox.mbox(path), numbered(3))
    assert counts(own.files.sync()) == {"added": 1, "unchanged": 2}
    assert bodies(own)["Mail 1"] == "a\nFrom here on\nb"
    data = path.read_bytes().replace(b"Subject: Mail 1", b"Status: RO\nSubject: Mail 1")
    data = data.replace(b"Subject: Mail 3", b"X-Mozilla-Status: 0009\nSubject: Mail 3")
    path.write_bytes(data.replace(b"\n", b"\r\n"))
    assert counts(own.files.sync()) == {"unchanged": 2, "removed": 1}
    assert own.ids() == before


@pytest.mark.parametrize("piece", [70, 1201, 5000])
def test_a_mailbox_is_cut_alike_wherever_the_pieces_end(own, monkeypatch, piece):
    texts = [f"Subject: {n}\n\nFrom now on, 9:30\nit is{' long' * 97 * n}\n" for n in range(9)]
    data = "".join(f"From a@example.com Tue Mar  5 10:00:00 2024\n{text}\n" for text in texts)
    monkeypatch.setattr(_mbox, "_PIECE", piece)
    found = _mbox._messages(SourceFile(own.write("a.mbox", data)))
    assert [each.decode().strip() for each in found] == [text.strip() for text in texts]


def test_a_message_over_the_limit_and_a_false_mailbox_are_refused(own, monkeypatch):
    assert "no mbox file" in own.refusal("a.mbox", "just words")
    monkeypatch.setattr(_mbox, "_MAX_MESSAGE_MEGABYTES", 1)
    fill(mailbox.mbox(own.folder / "b.mbox"), numbered(1, "word\n" * 700_000), numbered(2))
    large, small = _mbox.parts(SourceFile(own.folder / "b.mbox"))
    with pytest.raises(KitError, match="over 1 MB"):
        large.read()
    assert small.read().title == "Mail 2"


def test_a_maildir_keeps_a_messages_id_when_it_is_read(own):
    box = mailbox.Maildir(own.folder / "Mail")
    key = box.add(numbered(1))
    box.add_folder("Sent").add(numbered(2))
    box.add_folder("Trash").add(numbered(3))
    own.write("new/plan.md", "Subject: a note")
    own.add()
    before = own.ids()
    (own.folder / "Mail/new" / key).rename(own.folder / "Mail/cur" / f"{key}:2,S")
    own.files.sync()
    assert own.ids() == before and sorted(before) == ["Mail 1", "Mail 2", "plan"]
    assert own.query("SELECT name FROM collections ORDER BY 1") == [
        (".Sent",),
        ("Mail",),
        ("new",),
    ]


@pytest.mark.parametrize(
    "head",
    [
        "Saved by my program\nFrom: Ann\nTo: Bo\nSubject: Ferry",
        "Saved by my program\n\nFrom: Ann\nTo: Bo\nSubject: Ferry",
        "From : Ann\nTo\t: Bo\nSubject : Ferry",
        "From: Ann\nReceived: by a\nline that lost its indent\nTo: Bo\nSubject: Ferry",
    ],
)
@pytest.mark.parametrize("name", ["a.eml", "cur/1.host"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_slip_in_the_headers_costs_nothing(own, head, name, line_end):
    capture = own.imported(name, f"{head}\n\nGate : B12".replace("\n", line_end))
    assert (capture["title"], capture["content"]) == ("Ferry", "From: Ann\nTo: Bo\n\nGate : B12")


def test_spam_and_trash_are_left_out(own):
    labels = ["Inbox,Work/Trash", "Spam,Unread", "Opened,Trash", "Корзина,Входящие"]
    mails = [numbered(number) for number in range(len(labels))]
    for mail, label in zip(mails, labels, strict=True):
        mail["X-Gmail-Labels"] = label
    fill(mailbox.mbox(own.folder / "All mail.mbox"), *mails)
    fill(mailbox.mbox(own.folder / "Junk"), numbered(9))
    own.add()
    assert own.titles() == ["Mail 0"]
    own.files.add(own.folder / "Junk")
    assert own.titles() == ["Mail 0", "Mail 9"]
