import random
from itertools import pairwise

import pytest

from cortive_plugins.stores.renor import _items, _protocol
from cortive_plugins.stores.renor._events import event_data


def chopped(stream, chance):
    cuts = sorted(chance.choices(range(len(stream) + 1), k=chance.randrange(12)))
    return [stream[start:end] for start, end in pairwise([0, *cuts, len(stream)])]


@pytest.mark.parametrize(
    ("stream", "events"),
    [
        (b"event: message\r\ndata: 1\r\n\r\n", [b"1"]),
        (b"\xef\xbb\xbfdata:1\ndata:  2\n\n", [b"1\n 2"]),
        (b": ping\n\nid: 4\nretry: 9\n\ndata\n\n", [b""]),
        (b"data: 1\r\rdata: 2", [b"1", b"2"]),
        ("data: a\u2028b\x0bc\x85\n\n".encode(), ["a\u2028b\x0bc\x85".encode()]),
    ],
)
def test_streams(stream, events):
    assert list(event_data([stream])) == events


def test_an_event_is_given_before_the_next_chunk_is_awaited():
    def chunks():
        yield b"data: 1\r\n\r"
        raise AssertionError("A server that keeps the stream open would stall the call.")

    assert next(event_data(chunks())) == b"1"


def test_written_events_come_back_however_the_stream_is_cut():
    chance = random.Random(1)
    for _ in range(2000):
        ending = chance.choice(["\n", "\r", "\r\n"])
        events = ["".join(chance.choices("a: \né→{", k=chance.randrange(9))) for _ in range(3)]
        lines = []
        for event in events:
            lines += [": note", *(f"data: {line}" for line in event.split("\n")), "id: 1", ""]
        stream = "".join(line + ending for line in lines).encode()
        assert [data.decode() for data in event_data(chopped(stream, chance))] == events


def test_noise_reads_the_same_however_it_is_cut_and_breaks_nothing():
    chance = random.Random(2)
    pieces = [
        b"data",
        b":",
        b" ",
        b"\r",
        b"\n",
        b"\xff",
        b"\xef\xbb\xbf",
        b"[",
        b'{"result":1}',
        b"]",
    ]
    for _ in range(3000):
        stream = b"".join(chance.choices(pieces, k=chance.randrange(30)))
        events = list(event_data([stream]))
        assert list(event_data(chopped(stream, chance))) == events
        assert all("result" in reply for data in events for reply in _protocol.replies(data))
    assert _protocol.replies(b"[" * 100_000) == []


def test_items_of_any_shape_give_text_or_nothing():
    chance = random.Random(3)
    keys = ["text", "subject", "predicate", "object", "source", "origin", "notePath", "replaced"]
    values = [None, "", "- tea", 7, True, [], {"by": 1}]
    for _ in range(1000):
        item = {key: chance.choice(values) for key in chance.sample(keys, 4)}
        assert all(isinstance(entry.text, str) and entry.text for entry in _items.entries([item]))
