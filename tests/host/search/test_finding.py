"""Search finds what people type."""

import random

import pytest

from cortive_kit import UsageError
from support.replies import ids

ANY_TABLE = [
    ("The backup runs on nas-02", "nas-02"),
    ("Meeting 2031-04-05T09:30", "2031-04-05T09:30"),
    ("TCP/IP basics", "TCP/IP notes"),
    ("The ferry leaves at nine", "when does our ferry usually leave"),
    ("One screenshot strategy", "strategies"),
    ("I bought a kayak", "buy"),
    ("周末去杭州看西湖", "西湖"),
    ("周末去杭州看西湖", "杭州 旅游攻略"),
    ("这只猫很可爱", "猫"),
    ("这只猫很可爱", "我的猫"),
    ("東京でラーメンを食べた", "ラーメン"),
    ("서울에서 만나요", "서울"),
    ("ฉันชอบกินกุ้งมาก", "กุ้ง"),
    ("อาหารไทยมีกุ้งและต้มยำ", "ต้มยำ"),
    ("मेरी नई किताबें", "किताब"),
    ("Yeni kitaplarım geldi", "kitap"),
    ("Tiếng Việt", "viet"),
    ("Die Hauptstraße", "hauptstrasse"),
    ("Ταξίδι στην Αθήνα", "ΑΘΗΝΑ"),
    ("यह किताब अच्छी है", "किताब"),
    ("Die Straße ist lang", "Straße"),
    ("A café in Zürich", "zurich"),
    ("Statistics in R", "R"),
    ("Bill from AT&T", "AT&T"),
    ("A signed will and testament", "my will"),
    ("Toaster recall notice", "recall"),
    ("Rezept für Apfelkuchen", "Was habe ich über Apfelkuchen gespeichert"),
    ("Новые книги на полке", "книга"),
    ("Kubernetes operators", "kuber"),
    ("Plumber invoice", "Hello, sorry to bother you. " * 30 + "Could you find my plumber invoice"),
]
OWN_INDEX = [
    ("Total : 8\u202f900 €", "8900"),
    ("हिन्दी व्याकरण", "हिंदी"),
    ("新しいiPhoneを買った", "iPhone"),
    ("Phở in Việt Nam", "pho viet"),
    ("A weekend in Łódź", "Lodz"),
    ("Smørrebrød", "smorrebrod"),
    ("Die Straße ist lang", "strasse"),
    ("Новогодняя ёлка", "елка"),
    ("The oﬃce", "office"),
    ("Code ＡＢＣ１２３", "abc123"),
    ("Water\xadmelon", "watermelon"),
    ("Meine Krankenversicherung", "Versicherung"),
    ("Wi-Fi setup", "wifi"),
    ("The wifi is slow", "Wi-Fi"),
    ("Send an e-mail", "email"),
    ("It cost 4,200 euros", "4200"),
    ("It cost 4200 euros", "4,200"),
    ("Call getUserProfile()", "profile"),
    ("Call get_user_profile()", "getUserProfile"),
    ("قرأت الكتاب", "كتاب"),
]


def add_others(library):
    for text in (
        "Was ich habe, das habe ich über Nacht",
        "Unrelated gardening advice",
        "北京的酒店",
    ):
        library.add(text, days_ago=0)


@pytest.mark.parametrize(("text", "query"), ANY_TABLE)
def test_found_with_or_without_the_index(library, either_kit, text, query):
    add_others(library)
    wanted = library.add(text)
    found = either_kit.search(query)
    assert (ids(found), found.spelling_corrected) == ([wanted], {})


@pytest.mark.parametrize(("text", "query"), OWN_INDEX)
def test_found_with_the_index(library, kit, text, query):
    add_others(library)
    wanted = library.add(text)
    found = kit.search(query)
    assert (ids(found), found.spelling_corrected) == ([wanted], {})


@pytest.mark.parametrize("ranker", ["documented", "bm25"])
@pytest.mark.parametrize(
    ("query", "right", "decoy"),
    [
        ('"New York"', "Flights to New York are dear", "York is new. New walls in York, old York"),
        ('"to be or not"', "To be or not to be", "Not to be, or to not be"),
        ("anna@example.com", "Write to anna@example.com", "Anna gave an example at example.com"),
        (".NET", "Porting it to .NET today", "The net, a network and Netflix"),
        ("vitamin D", "Take vitamin D in winter", "Vitamin vitamin C"),
        ("C++", "Templates in C++", "Pointers in C and generics in C#"),
        ("C#", "Generics in C#", "Pointers in C and templates in C++"),
        ("WHO", "The WHO gave advice", "Who is who, and who knows"),
        ("IT budget", "The IT budget", "It is a budget, and it is a budget"),
        ("gold mine", "A gold mine in Peru", "Gold, gold and gold"),
        ("car", "We sold the old car in spring", "Career, career and carpets"),
        ("parties", "A garden party in spring", "Partial, partial results"),
        ("cats", "Our cat sleeps all day", "The catalog of catalogs"),
    ],
)
def test_the_exact_thing_comes_first(library, open_kit, ranker, query, right, decoy):
    wanted = library.add(right, days_ago=900)
    library.add(decoy, days_ago=0, title=decoy if ranker == "documented" else "")
    assert open_kit(ranker=ranker).search(query)[0].id == wanted


def test_nothing_typed_is_syntax(library, either_kit):
    wanted = library.add("ferry")
    rng = random.Random(3)
    pieces = [*"\"'*():^-+{}\\%_;\0\ud800", " AND ", " OR ", " NOT ", "NEAR(", "title:", "é", "西"]
    for _ in range(100):
        noise = ["".join(rng.choices(pieces, k=4)) for _ in range(2)]
        found = either_kit.search(f"{noise[0]} ferry {noise[1]}")
        assert (ids(found), found.warnings) == ([wanted], ())


@pytest.mark.parametrize("field", ["title", "note", "url"])
def test_every_field_is_searched(library, either_kit, field):
    wanted = library.add("Some text", **{field: "https://lisbon.example/x"})
    tagged = library.add("Other text", tags=["porto"])
    assert ids(either_kit.search("lisbon")) == [wanted]
    assert ids(either_kit.search("porto")) == [tagged]
    assert not either_kit.search("clipboard_capture c1")


def test_only_filler_is_no_error(library, kit):
    library.add("what did I do")
    found = kit.search("what did I save?", source="clipboard")
    assert (found.count, "filler" in found.hint) == (0, True)


def test_a_query_past_the_limit_is_refused(kit):
    assert kit.search("ferry " * 16_000).count == 0
    with pytest.raises(UsageError, match="over 100,000 characters"):
        kit.search("a" * 100_001)


def test_the_excerpt_is_the_best_passage(library, either_kit):
    filler = "Nothing of note happens in this sentence at all. " * 300
    library.add(f"A ferry. {filler}The Cacilhas ferry leaves at nine. {filler} Cacilhas again.")
    excerpt = either_kit.search("cacilhas ferry")[0].excerpt
    assert "The Cacilhas ferry leaves at nine." in excerpt
    assert excerpt.index("The Cacilhas ferry") < 800 < 2500 > len(excerpt)


@pytest.mark.parametrize(("word", "query"), [("西湖", "西湖"), ("Łódź", "lodz"), ("Wi-Fi", "wifi")])
def test_the_excerpt_finds_any_spelling(library, kit, word, query):
    library.add("这里什么都没有。" * 500 + word + "。这里什么都没有" * 500)
    assert word in kit.search(query)[0].excerpt


def test_the_excerpt_shows_a_match_in_the_note(library, kit):
    library.add("Long text. " * 100, note="Ask about the quokka")
    assert kit.search("quokka")[0].excerpt.startswith("Ask about the quokka")
