"""Works out what a capture and its passages hold of the query, from the stored masked words."""

from __future__ import annotations

import heapq
import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any
from zlib import crc32

from .._contract.snippets import Snippet
from .._contract.stages import NOTHING, Capture, Hit, Masked, Match, PassageHit, Term
from .._index.database import AMONG, listed
from .._index.schema import OFFSET_BITS
from .._index.snapshot import Row, Snapshot, places_of
from .._index.vocabulary import VisibleWords

BYTES_PER_WORD = 6
_K1, _B = 1.6, 0.65
_PASSAGE_K1, _PASSAGE_B, _USUAL_WORDS = 1.2, 0.4, 50
# What another form of a word counts, a longer word, and a word above the passage.
_FORM, _RELATIVE, _IN_A_HEADING = 0.75, 0.25, 0.5
_READ_WHOLE_BYTES, _SCANNED_BYTES, _SCANNED_FOR_RARE_WORDS = 2500, 60_000, 1_000_000
_MOST_PASSAGES, _MOST_WORDS_SOUGHT, _FEW_USES = 6, 16, 6
_PASSAGE_COLUMNS = "place, length, words, context, header, section, page, line, text"
_AROUND = f"""
    SELECT {_PASSAGE_COLUMNS} FROM passages WHERE length AND place IN (
        SELECT place FROM json_each(?1) CROSS JOIN passages ON place
        BETWEEN max(?2, ifnull((SELECT max(place) FROM passages WHERE place < value), 0))
        AND min(?3, ifnull((SELECT min(place) FROM passages WHERE place > value), ?3))
    ) ORDER BY place"""


def idf(frequency: float, total: float) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(total - frequency, 0) + 0.5) / (frequency + 0.5))


class Matcher:
    """The query's terms, with the statistics of what this client may see."""

    def __init__(self, snapshot: Snapshot, vocabulary: VisibleWords, terms: Sequence[Term]) -> None:
        self.snapshot, self.terms, self.count = snapshot, terms, snapshot.count
        self.average_size = snapshot.size / max(self.count, 1)
        counts = vocabulary.counts(
            word for t in terms for word in (*t.word.split(" "), *t.forms, *t.relatives)
        )
        self.frequencies = [min(_frequency(term, counts), self.count) for term in terms]
        self.weights = [
            term.weight * idf(frequency, self.count)
            for term, frequency in zip(terms, self.frequencies, strict=True)
        ]
        #: For each word that the library has, the terms that it counts for, and how much.
        self.spellings: dict[bytes, list[tuple[int, float]]] = {}
        for at, term in enumerate(terms):
            strengths = dict.fromkeys(term.relatives, _RELATIVE) | dict.fromkeys(term.forms, _FORM)
            for word, strength in (strengths | {term.word: 1.0}).items():
                if word in counts:
                    self.spellings.setdefault(word.encode(), []).append((at, strength))
        self.hashed = [(crc32(word), word, uses) for word, uses in self.spellings.items()]
        self.phrases = {at: f" {t.word} ".encode() for at, t in enumerate(terms) if " " in t.word}

    def candidates(self, rows: Sequence[Row]) -> list[Candidate]:
        sql = f"SELECT key, label_words, word_hashes, word_counts FROM details WHERE key {AMONG}"
        stored = self.snapshot.db.rows(sql, [listed(row.key for row in rows)])
        details = {key: rest for key, *rest in stored}
        return [Candidate(self, row, *details[row.key]) for row in rows]

    def terms_in(self, text: str) -> set[int]:
        found = self.spellings.keys() & self.snapshot.session.analyser.words(text).split()
        return {term for word in found for term, _ in self.spellings[word]}


def _frequency(term: Term, counts: Mapping[str, int]) -> int:
    """An estimate, since the captures that hold one form of a word often hold another."""
    if " " in term.word:
        return min(counts.get(word, 0) for word in term.word.split(" "))
    found = [counts[word] for word in {term.word, *term.forms} if word in counts]
    found = found or [counts[word] for word in term.relatives if word in counts] or [0]
    return (max(found) + sum(found)) // 2


class Candidate:
    """The host's `Candidate`. What is costly about one is read only when it is asked for."""

    def __init__(
        self, matcher: Matcher, row: Row, label_words: bytes, hashes: bytes, counts: bytes
    ) -> None:
        self.matcher, self.row, self.id, self.saved_at = matcher, row, row.id, row.saved_at
        self.length = max(1, row.size // BYTES_PER_WORD)
        self.hits: dict[str, Hit | PassageHit] = {}
        self.lead: int | None = None
        self.is_named, self.reported_similarity = False, 0.0
        #: Whether it is worth a search of its own for its best passages.
        self.is_likely = False
        #: Where a word engine found it, and where a retriever did that goes by more than words.
        self.engine_offsets: list[int] = []
        self.named_offsets: list[int] = []
        #: The spellings of the query's terms that it holds.
        self.held: dict[bytes, list[tuple[int, float]]] = {}
        self.phrases: dict[int, bytes] = {}
        self.title_length = label_words.count(b" ", 0, label_words.index(b"\n"))
        self.matches = self._match(label_words, memoryview(hashes).cast("I"), counts)
        half = _K1 * (1 - _B + _B * row.size / matcher.average_size)
        self.bm25 = (_K1 + 1) * sum(
            weight * match.frequency / (match.frequency + half)
            for weight, match in zip(matcher.weights, self.matches, strict=True)
            if match
        )

    def __repr__(self) -> str:
        return f"<Candidate {self.id}>"

    def _match(self, label_words: bytes, hashes: memoryview, counts: bytes) -> list[Match | None]:
        title, tags, address = (b" " + line for line in label_words.split(b"\n"))
        uses, last = memoryview(counts).cast("f"), len(hashes) - 1
        matches: list[Match | None] = [None] * len(self.matcher.terms)
        for hashed, word, terms in self.matcher.hashed if last >= 0 else ():
            if hashes[at := bisect_left(hashes, hashed, 0, last)] == hashed:
                self.held[word], spaced = terms, b" %s " % word
                in_labels = spaced in title, spaced in tags, spaced in address
                for term, strength in terms:
                    match = Match(uses[at] * strength, strength > _RELATIVE, *in_labels)
                    matches[term] = _together(old, match) if (old := matches[term]) else match
        for term, phrase in self.matcher.phrases.items():
            if count := self._uses_of_phrase(self.matcher.terms[term], phrase, label_words):
                self.phrases[term] = phrase
                matches[term] = Match(
                    count, True, phrase in title, phrase in tags, phrase in address
                )
        return matches

    def _uses_of_phrase(self, term: Term, phrase: bytes, label_words: bytes) -> int:
        """Words have no punctuation, so only the text tells @acme/widgets from Acme widgets."""
        db, typed = self.matcher.snapshot.db, term.text.lower() if term.exact else ""
        sql = (
            "SELECT count(*) FROM passages WHERE place BETWEEN ? AND ?"
            " AND instr(words, ?) AND instr(lower(text), ?)"
        )
        count = int(db.value(sql, [*places_of(self.row.key), phrase, typed]))
        if phrase in b" " + label_words.replace(b"\n", b"\n "):
            sql = "SELECT instr(lower(fields), ?) > 0 FROM details WHERE key = ?"
            count += db.value(sql, [typed, self.row.key])
        return count

    @property
    def has_words(self) -> bool:
        pairs = zip(self.matcher.terms, self.matches, strict=True)
        return any(match and not term.supporting for term, match in pairs)

    @property
    def similarity(self) -> float | None:
        known = (each.similarity for each in self.passages if each.similarity is not None)
        return max(known, default=None)

    @property
    def title(self) -> Masked:
        return Masked(self.matcher.snapshot.fields(self.row.key)["title"])

    @cached_property
    def capture(self) -> Capture:
        return self.matcher.snapshot.capture(self.row.key)

    @cached_property
    def passages(self) -> list[Passage]:
        """All of a short capture's. Of a longer one, the best and their neighbours."""
        first, last = places_of(self.row.key)
        if self.row.size <= _READ_WHOLE_BYTES:
            return [Passage(self, *row) for row in self._rows_between(first, last)]
        offsets, words = self.named_offsets, {}
        # An engine weighs a word by how many captures hold it, and not by its uses in this one.
        if not self.engine_offsets or (self.is_likely and self.row.size <= _SCANNED_FOR_RARE_WORDS):
            words = self._telling_words()
        if self.engine_offsets and (not words or self.row.size > _SCANNED_BYTES):
            offsets = offsets + self.engine_offsets[:_MOST_PASSAGES]
            words = {word: each for word, each in words.items() if each[1] <= _FEW_USES}
        places = [first + offset for offset in offsets] + self._likeliest(words)
        rows = self.matcher.snapshot.db.rows(_AROUND, [listed(places or [first]), first, last])
        return [Passage(self, *row) for row in rows]

    def _telling_words(self) -> dict[bytes, tuple[float, float]]:
        """The weight and the uses of each. One that is all over a capture points to no passage."""
        count, weights, found = self.length / _USUAL_WORDS, self.matcher.weights, {}
        spellings = [(b" %s " % word, *terms[0]) for word, terms in self.held.items()]
        for word, term, strength in spellings + [(p, at, 1.0) for at, p in self.phrases.items()]:
            if match := self.matches[term]:
                rarity = idf(min(match.frequency, count), count)
                found[word] = (strength * math.sqrt(weights[term] * rarity), match.frequency)
        return dict(heapq.nlargest(_MOST_WORDS_SOUGHT, found.items(), key=lambda pair: pair[1]))

    def _likeliest(self, words: Mapping[bytes, tuple[float, float]]) -> list[int]:
        """The places of the passages that hold most of these words. SQLite is quickest at that."""
        if not words:
            return []
        worth = " + ".join(
            f"?{at} * iif(instr(words, ?{at + 1}), 1, iif(instr(context, ?{at + 1}), 0.7, 0))"
            for at in range(3, 3 + 2 * len(words), 2)
        )
        sql = (
            f"SELECT place, {worth} AS worth FROM passages WHERE place BETWEEN ?1 AND ?2 AND length"
            f" ORDER BY worth DESC, place LIMIT {_MOST_PASSAGES}"
        )
        values = [value for word, (weight, _) in words.items() for value in (weight, word)]
        rows = self.matcher.snapshot.db.rows(sql, [*places_of(self.row.key), *values])
        return [place for place, worth in rows if worth]

    def _rows_between(self, first: int, last: int) -> list[Any]:
        sql = f"SELECT {_PASSAGE_COLUMNS} FROM passages WHERE place BETWEEN ? AND ? AND length"
        return self.matcher.snapshot.db.rows(sql, [first, last])

    def between(self, start: int, end: int) -> list[Passage]:
        """The passages that begin in this stretch of the text."""
        first, last = places_of(self.row.key)
        known = {passage.offset: passage for passage in vars(self).get("passages", ())}
        rows = self._rows_between(first + max(start, 0), min(first + end - 1, last))
        return [known.get(row[0] - first) or Passage(self, *row) for row in rows]


def _together(one: Match, other: Match) -> Match:
    """Longer words count only where the word itself is absent."""
    frequency = one.frequency + other.frequency
    if not (one.whole and other.whole):
        frequency = max((one.whole, one.frequency), (other.whole, other.frequency))[1]
    return Match(
        frequency,
        one.whole or other.whole,
        one.in_title or other.in_title,
        one.in_tags or other.in_tags,
        one.in_address or other.in_address,
    )


class Passage:
    """The host's `Passage`. `header` is the offset of its table's header, if it is a row.

    `spaced_text` is its text with the white space that follows.
    """

    def __init__(
        self,
        candidate: Candidate,
        place: int,
        size: int,
        words: bytes,
        context: bytes,
        header: int | None,
        section: Masked,
        page: int | None,
        line: int | None,
        spaced_text: Masked,
    ) -> None:
        self.candidate, self.place, self.header = candidate, place, header
        self.section, self.page, self.line = section, page, line
        self.spaced_text, self.text, self._words = spaced_text, Masked(spaced_text[:size]), words
        self.offset = place - (candidate.row.key << OFFSET_BITS)
        self.end, self.is_row = self.offset + size, header is not None
        self.length, self.bm25 = words.count(b" ") - 1, 0.0
        self.similarity: float | None = None
        self.frequencies: dict[int, float] = {}
        found = self.frequencies
        for word, terms in candidate.held.items():
            if word in words or word in context:
                spaced = b" %s " % word
                if uses := words.count(spaced) + _IN_A_HEADING * (spaced in context):
                    for term, strength in terms:
                        found[term] = found.get(term, 0) + uses * strength
        for term, phrase in candidate.phrases.items():
            if phrase in words:
                found[term] = words.count(phrase)
        if found:
            weights = candidate.matcher.weights
            half = _PASSAGE_K1 * (1 - _PASSAGE_B + _PASSAGE_B * self.length / _USUAL_WORDS)
            gains = [weights[term] * uses / (uses + half) for term, uses in found.items()]
            self.bm25 = sum(gains) * (_PASSAGE_K1 + 1)

    def __repr__(self) -> str:
        return f"<Passage at {self.offset}>"

    @property
    def has_own_words(self) -> bool:
        """Whether it holds more of the query than its headings do."""
        return any(uses > _IN_A_HEADING for uses in self.frequencies.values())

    @property
    def positions(self) -> list[tuple[int, int]]:
        held = self.candidate.held
        words = enumerate(self._words.split()) if self.frequencies else ()
        return [(at, term) for at, word in words if word in held for term, _ in held[word]]

    @property
    def header_text(self) -> Masked:
        if self.header is None:
            return NOTHING
        sql = "SELECT substr(text, 1, length) FROM passages WHERE place = ?"
        place = self.place - self.offset + self.header
        return Masked(self.candidate.matcher.snapshot.db.value(sql, [place]) or "")

    def snippet(self) -> Snippet:
        id, title = self.candidate.id, self.candidate.title
        return Snippet(id, self.offset, title, self.section, self.text, self.header_text)
