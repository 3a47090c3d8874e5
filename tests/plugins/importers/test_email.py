from email.message import EmailMessage

import pytest

from cortive_kit import KitError
from cortive_plugins.importers.email._message import read


def message(subject="Café plan"):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Zoë <zoe@example.com>", "bob@example.com"
    mail["Subject"], mail["Date"] = subject, "Tue, 05 Mar 2024 10:00:00 +0100"
    return mail


def test_a_message_with_alternatives_and_attachments(shelf):
    mail, inner = message(), message("Earlier")
    mail.set_content("The café opens at nine.", charset="iso-8859-1", cte="quoted-printable")
    mail.add_alternative("<p>The café opens at <b>nine</b>.</p>", subtype="html")
    mail.add_attachment(b"\0\1", maintype="application", subtype="pdf", filename="menü.pdf")
    inner.set_content("Forwarded words.")
    mail.add_attachment(inner)
    capture = shelf.imported("mail.EML", mail.as_bytes())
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
