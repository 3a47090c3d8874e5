import quopri

import pytest

from cortive_plugins.importers.html._page import read, read_archive

STORY = "".join(
    f"<p>On day {day} the ferry leaves the northern pier at nine, and crosses the bay to the "
    "island, where a small café serves breakfast until noon.</p>"
    for day in range(5)
)


def page(head="", body=STORY):
    return (
        f"<html><head><title>Ferry &amp; bay</title>{head}<script>var tracker</script></head><body>"
        "<nav><a href='/'>Home</a> <a href='/login'>Sign in</a></nav><svg><title>Icon</title></svg>"
        f"<article>{body}</article><footer>Cookie policy</footer></body></html>"
    )


def test_a_saved_page_keeps_its_article_title_and_address(own):
    own.write("ferry_files/frame.html", page())
    file = own.write("ferry.html", page('<link rel="canonical" href="https://Example.com/f?a=1">'))
    own.add()
    (capture,) = own.captures()
    assert (capture["title"], capture["source"]) == ("Ferry & bay", "html_import")
    assert (capture["url"], capture["domain"]) == ("https://Example.com/f?a=1", "example.com")
    assert capture["note"] == file.as_uri()
    assert capture["content"].count("café serves") == 5
    assert not any(word in capture["content"] for word in ("tracker", "Sign in", "Cookie"))


@pytest.mark.parametrize(
    "head",
    [
        "<!-- saved from url=(0021)https://example.com/f -->",
        "<!--\n Page saved with SingleFile \n url: https://example.com/f \n-->",
        '<link rel=canonical href="/f"><meta property="og:url" content="https://example.com/f">',
    ],
)
def test_each_way_to_record_the_address(head):
    assert read(page(head).encode()).url == "https://example.com/f"


@pytest.mark.parametrize(
    ("declaration", "encoding", "words"),
    [
        ('<meta charset="Shift_JIS">', "cp932", "天気予報"),
        ("<meta http-equiv=Content-Type content='text/html; charset=gb2312'>", "gbk", "西湖"),
        ('<?xml version="1.0" encoding="windows-1257"?>', "cp1257", "Rīga"),
        ('<meta charset="iso-8859-1">', "utf-8", "Zoë’s"),
        ('<meta charset="utf-8">', "utf-16", "Zoë’s"),
    ],
)
def test_charsets(declaration, encoding, words):
    document = read(f"{declaration}<title>{words}</title><p>{words}</p>".encode(encoding))
    assert (document.title, document.text) == (words, words)


def test_a_page_without_an_article_keeps_all_of_its_text():
    links = "".join(f"<dt><a href='https://example.com/{n}'>Bookmark {n}</a>" for n in range(30))
    text = read(f"<h1>Marks</h1><dl>{links}</dl>".encode()).text
    assert all(f"Bookmark {n}" in text for n in range(30))


def test_tables_lists_and_code_stay_in_the_article():
    extra = "<table><tr><td>Fare</td><td>4.20</td></tr></table>"
    extra += "<ul><li>Bicycles</li></ul><pre>ls -l</pre>"
    text = read(page(body=STORY + extra).encode()).text
    assert all(word in text for word in ("Fare | 4.20", "Bicycles", "ls -l"))


def test_a_single_file_archive():
    document = read_archive(
        b"Date: Tue, 5 Mar 2024 10:00:00 -0000\n"
        b"Content-Type: multipart/related; boundary=b\n\n--b\n"
        b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        b"Content-Location: https://example.com/f\n\n%s\n--b--"
        % quopri.encodestring(page().encode())
    )
    assert (document.title, document.url) == ("Ferry & bay", "https://example.com/f")
    assert document.date.isoformat() == "2024-03-05T10:00:00+00:00"
    assert "café serves" in document.text


def test_a_short_paragraph_with_decomposed_accents_is_kept():
    short = "Cafe\u0301 ferme\u0301 en e\u0301te\u0301."
    assert short in read(page(body=f"{STORY}<p>{short}</p>{STORY}").encode()).text
