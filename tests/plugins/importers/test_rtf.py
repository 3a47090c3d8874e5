import pytest

from support.documents import read

ROW = r"\trowd{}\pard\intbl {}\row "


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"\ansicpg1251 \'ca\'eb\'fe\'f7", "Ключ"),
        ("\\ansicpg1252 Zo\xeb", "Zoë"),
        (r"\u-10179?\u-8704? C:\\par \{a\}", "😀 C:\\par {a}"),
        ("One.\\\nTwo.", "One.\n\nTwo."),
        ("a{\\pict\\bin3 }\0{}b", "ab"),
        (r"{\deleted twelve}{\revised eighteen}", "eighteen"),
        (r"10\super 3\nosupersub  m", "10^3 m"),
        (r"{\header Draft.}Rent{\footnote Net.} is due.", "Rent is due.\n\nDraft.\n\nNet."),
        (r'{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt Rules}} "b"', 'Rules "b"'),
        (
            ROW.format(r"\cellx10\cellx20\cellx30", r"a\cell b\line c\cell d\par e\cell")
            + ROW.format(r"\cellx20\cellx30", r"f\cell g\cell")
            + r"\pard After",
            "a | b c | d e\nf |  | g\n\nAfter",
        ),
    ],
)
def test_text(own, body, text):
    assert read(own.write("a.rtf", f"{{\\rtf1 {body}}}".encode("latin-1"))).text == text
