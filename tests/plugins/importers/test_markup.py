"""The shapes that HTML keeps, in a mail, a short page and a long one."""

import pytest

from cortive_plugins.importers._markup import Markup
from cortive_plugins.importers.html._page import read
from support.documents import headings

STORY = "".join(
    f"<p>On day {n} the ferry crosses the bay to the island, as ever.</p>" for n in range(30)
)
HEADER = "<table><tr><th>Site<th>User<th>Password"
LONG = "word " * 1000
SHAPES = [
    (f"{HEADER}<tr><td><p>a</p></td><td><p>b</p><p>c</p></td><td>d<br>e</table>", "a | b c | d e"),
    (f"{HEADER}<tr><td><td>b<td></table>", "\n | b | "),
    (f"{HEADER}<tr><td colspan=3>Money<tr><td colspan=2>a<td>c</table>", "Money |  | \na |  | c"),
    (f"{HEADER}<tr><td rowspan=2>a<td>b<td>c<tr><td>d<td>e</table>", "a | b | c\n | d | e"),
    (f"{HEADER}<tr><td><p>{LONG}<p>a<td>b<td>c</table>", "word a | b | c"),
    (f"{HEADER}<tr><td><h3>{LONG}</h3>a<td>b<td>c</table>", "word a | b | c"),
    (f"{HEADER}<tr><td>a | b<td>c|d<td>e</table>", r"a \| b | c|d | e"),
    (f"{HEADER}<tr><td>{HEADER}</table><td>b<td>c</table>", " | b | c\n\nSite | User | Password"),
    (f"<table><tr><td>Menu<td><p>Hello.</p>{HEADER}</table></table>", "Hello.\n\nSite | User"),
    (
        "<dl><dt>User<dd>a<dd>b<div><dt>Key:</dt><dd><p>c<p>d</dd></div></dl>",
        "User: a\nUser: b\nKey: c d",
    ),
    ("<label>Key</label><input value=a><label>PIN <input value=1></label>", "Key: a\nPIN: 1"),
    ("<div><label>Key</label></div><div><input value=a></div>", "Key: a"),
    ("<p><input name=key value=a><input type=hidden value=b></p>", "key: a"),
    ("<p>Size <select><option>S<option selected>M<option>L</select></p>", "Size: M"),
    ("<pre>if a:\n    b</pre>", "if a:\n    b"),
]


@pytest.mark.parametrize(("html", "text"), SHAPES, ids=range(len(SHAPES)))
def test_rows_and_fields_stay_on_one_line(html, text):
    assert text in Markup(html).text
    for story in ("", STORY):
        assert text in read(f"<html><body><h1>Logins</h1>{story}{html}</body></html>".encode()).text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "10<sup>-</sup><sup>3</sup>, the 1<sup>st</sup>, x<sup>n+1</sup>",
            "10^-3, the 1st, x^(n+1)",
        ),
        ("H<sub>2</sub>O and 101<sub>2</sub>", "H2O and 101_2"),
        ("<math><mn>1</mn><mfrac><mn>3</mn><mn>4</mn></mfrac><mo>&lt;</mo></math>", "1 3/4<"),
        ("<ruby>天<rp>(<rt>てん</ruby>気", "天気"),
        ("<ol type=i start=4><li><p>Pay.<ul><li>Now</ul><li>Go.</ol>", "iv. Pay.\n- Now\nv. Go."),
        ("<datalist><option>a<option>b</datalist><p>After", "After"),
        ("<p>Your password:</p><p>abc</p>", "Your password:\nabc"),
    ],
)
def test_running_text(html, text):
    assert Markup(html).text == text


def test_an_article_keeps_its_headings_and_paragraphs():
    html = (
        f"<nav><h2>Menu</h2><a href=/>Home</a></nav><main><h1>Ferry</h1><h2>Days</h2>{STORY}</main>"
    )
    document = read(f"<html><body>{html}</body></html>".encode())
    assert headings(document) == [("Ferry", 1), ("Days", 2)]
    assert document.text.count("ever.\n\nOn day") == 29


def test_a_heading_that_is_never_closed_takes_no_more_than_its_line():
    assert [block.level for block in Markup("<h1>Ferry<p>At nine.<p>Daily.").blocks] == [1, 0, 0]
