"""Spends a budget of characters on the passages that are most likely to hold the answer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from .._contract.stages import Masked, Score
from .._corpus.passages import outside_marker, sentences
from .matching import Candidate, Matcher, Passage

GAP = " … "
# Without a ranker's word on passages, each capture is taken to be this likely against the last.
_DECAY = 0.5
_SHARE_OF_THE_BEST, _SHARE_OF_THE_GIVEN = 0.005, 0.3
_COST_OF_A_STRETCH, _MOST_PASSAGES, _MOST_PAGES = 200, 10, 3
_SHORTEST_REPEAT = 5
# Under a ranker that gives odds, a capture needs this share of them to take the others' room.
_SHARE_OF_A_SURE_CAPTURE = 0.8
# In characters: a capture that is shown whole, and how far the best passage is widened each way.
_SHORT_CAPTURE, _WIDENED_BY = 1500, 700


def worths(scores: Sequence[Score]) -> Iterator[dict[Passage, float]]:
    """For each capture, its passages with their worth, best first: the ranker's, or by words."""
    for place, score in enumerate(scores):
        found = cast("Mapping[Passage, float]", score.passages)
        if not found:
            passages = cast("Candidate", score.candidate).passages
            found = {each: each.bm25 for each in passages if each.bm25}
            found = found or {each: each.similarity for each in passages if each.similarity}
            found = found or dict.fromkeys(passages[:1], 1.0)
            scale = _DECAY**place / max(map(abs, found.values()), default=1)
            found = {each: abs(worth) * scale for each, worth in found.items()}
        ordered = sorted(found, key=lambda each: (-found[each], each.offset))
        # What is shown and cited first has a part of the message, though a neighbour may answer it.
        matching = [each for each in ordered if each.frequencies or each.similarity]
        first = sorted(matching, key=lambda each: not (each.similarity or each.has_own_words))[:1]
        is_named = bool(cast("Candidate", score.candidate).named_offsets)
        yield {each: found[each] for each in (ordered if is_named else first + ordered)}


class Excerpt(NamedTuple):
    """Passages of one capture, the best first. `cut` is the stretch to show of one too long."""

    passages: tuple[Passage, ...]
    cut: tuple[int, int] | None = None

    def adding(self, passages: Iterable[Passage]) -> Excerpt:
        return Excerpt(tuple(dict.fromkeys([*self.passages, *passages])))

    @property
    def stretches(self) -> list[list[Passage]]:
        """Runs of neighbours, in the order of their best passages."""
        runs: list[list[Passage]] = []
        for passage in sorted(self.passages, key=lambda each: each.offset):
            if runs and self._joins(runs[-1][-1], passage):
                runs[-1].append(passage)
            else:
                runs.append([passage])
        return sorted(runs, key=lambda run: min(map(self.passages.index, run)))

    def _joins(self, one: Passage, following: Passage) -> bool:
        """An excerpt is cited by where it begins, so that stays on the best passage's page."""
        fields = one.candidate.matcher.snapshot.fields(one.candidate.row.key)
        enters_note = one.offset <= fields["content"] < following.offset
        is_next = one.offset + len(one.spaced_text) == following.offset
        return is_next and one.page == following.page and not enters_note

    @property
    def text(self) -> Masked:
        """The first row that is shown of a table stands under its header."""
        if self.cut:
            (start, end), text = self.cut, self.passages[0].text
            return Masked("…" * (start > 0) + text[start:end] + "…" * (end < len(text)))
        pieces, shown = [], set[int | None]({None})
        for run in self.stretches:
            if len(run) > 1 or run[0].offset not in shown:
                header = "" if run[0].header in shown else f"{run[0].header_text}\n"
                pieces.append(header + "".join([each.spaced_text for each in run]).rstrip())
                shown.update([run[0].header, *(each.offset for each in run)])
        return Masked(GAP.join(pieces))


Packed = dict[Score, Excerpt]


class Packer:
    """`fits` says whether excerpts are within the budget, which is about `characters`.

    `is_given` tells a passage that the agent has already.
    """

    def __init__(
        self,
        matcher: Matcher,
        characters: int,
        fits: Callable[[Packed], bool],
        is_given: Callable[[Passage], bool] = lambda _: False,
    ) -> None:
        self._matcher, self._characters = matcher, characters
        self._fits, self._is_given = fits, is_given
        self._packed: Packed = {}
        self._repeats = Repeats(matcher)
        #: The passages that were left out for saying the same as one that is shown.
        self.repeated: list[Passage] = []

    def pack(self, scores: Sequence[Score], most_captures: int, shows_each: bool) -> Packed:
        """With `shows_each`, every capture gets its best passage before any gets more."""
        weighed = self._unseen(dict(zip(scores, worths(scores), strict=True)))
        for score, found in [*weighed.items()][: None if shows_each else 1]:
            self._begin(score, next(iter(found)), may_cut=True)
        if not self._packed:
            return {}
        first = next(iter(self._packed))
        if shows_each:
            self._add_whole(first, self._characters / 2)
        elif _is_far_ahead(first, weighed):
            self._add_whole(first, self._characters)
        least = _SHARE_OF_THE_BEST * max(weighed[first].values())
        offers = [
            (worth / (passage.end - passage.offset + _COST_OF_A_STRETCH), score, passage)
            for score, found in weighed.items()
            for at, (passage, worth) in enumerate([*found.items()][:_MOST_PASSAGES])
            if worth >= least or not at
        ]
        for _, score, passage in sorted(offers, key=lambda offer: -offer[0]):
            if score in self._packed:
                self._add(score, passage)
            elif len(self._packed) < most_captures and (best := next(iter(weighed[score]))):
                self._begin(score, best, may_cut=False)
        for score in [*self._packed]:
            self._add_whole(score, self._characters)
        self._add_section(first)
        return {score: self._packed[score] for score in scores if score in self._packed}

    def _unseen(
        self, weighed: Mapping[Score, dict[Passage, float]]
    ) -> dict[Score, dict[Passage, float]]:
        """Drop what the agent has. Beside that, a much weaker passage would be clutter."""
        given = {p: w for found in weighed.values() for p, w in found.items() if self._is_given(p)}
        bar = _SHARE_OF_THE_GIVEN * max(given.values(), default=0)
        left = {
            s: {p: w for p, w in found.items() if p not in given} for s, found in weighed.items()
        }
        return {
            score: found for score, found in left.items() if max(found.values(), default=-1) >= bar
        }

    def _begin(self, score: Score, passage: Passage, may_cut: bool) -> None:
        if not may_cut and self._is_repeat(passage):
            return
        is_packed, width = self._try(score, Excerpt((passage,))), len(passage.text)
        while may_cut and not is_packed and (width := width * 3 // 4):
            is_packed = self._try(score, Excerpt((passage,), self._window(passage.text, width)))

    def _window(self, text: str, width: int) -> tuple[int, int]:
        """The stretch of a passage around its weightiest word, cut between words."""
        words = [
            (self._repeats.weight(word[0]), -word.start()) for word in re.finditer(r"\S+", text)
        ]
        centre = -max(words)[1]
        start = max(min(centre - width // 4, len(text) - width), 0)
        start = outside_marker(text, text.find(" ", start - 1, centre) + 1 or start) if start else 0
        end = min(start + width, len(text))
        if end < len(text):
            end = outside_marker(text, max(text.rfind(" ", centre + 1, end + 1), 0) or end)
        return start, end

    def _is_repeat(self, passage: Passage) -> bool:
        if is_repeat := self._repeats.include(passage.text):
            self.repeated.append(passage)
        return is_repeat

    def _add(self, score: Score, passage: Passage) -> None:
        """A passage of another section is not put before the best one, which is what is cited."""
        excerpt = self._packed[score]
        if passage in excerpt.passages or excerpt.cut or not self._has_room_for(passage):
            return
        wider, best = excerpt.adding([passage]), excerpt.passages[0]
        pages = {each.page for each in wider.passages}
        keeps_citation = wider.stretches[0][0].section == best.section
        # One that holds nothing of the message is of use only beside one that does.
        is_of_use = passage.frequencies or passage.similarity
        is_of_use = is_of_use or len(wider.stretches) <= len(excerpt.stretches)
        if passage.is_row and best.is_row and best.has_own_words and not passage.has_own_words:
            return
        is_sound = len(pages) <= _MOST_PAGES and keeps_citation
        if is_sound and is_of_use and not (passage.frequencies and self._is_repeat(passage)):
            self._try(score, wider)

    def _has_room_for(self, passage: Passage) -> bool:
        """A quick bound, as `fits` is slow."""
        whole = (p for each in self._packed.values() if not each.cut for p in each.passages)
        return sum(p.end - p.offset for p in (passage, *whole)) <= self._characters

    def _add_whole(self, score: Score, longest: float) -> None:
        excerpt = self._packed[score]
        candidate = excerpt.passages[0].candidate
        longest = min(longest, _SHORT_CAPTURE)
        if candidate.row.size <= 2 * longest and not excerpt.cut:
            passages = candidate.between(0, candidate.row.size)
            is_short = passages[-1].end <= longest and passages[-1].page in (None, 1)
            if is_short and not any(map(self._is_given, passages)):
                self._try(score, excerpt.adding(passages))

    def _add_section(self, score: Score) -> None:
        """The room that is left goes to what follows the best passage, then to what precedes."""
        best = self._packed[score].passages[0]
        if best.is_row or self._packed[score].cut:
            return
        near = best.candidate.between(best.offset - _WIDENED_BY, best.end + _WIDENED_BY)
        for side in (near[near.index(best) + 1 :], near[: near.index(best)][::-1]):
            for each in side:
                if (each.section, each.page) != (best.section, best.page) or self._is_given(each):
                    break
                if not self._try(score, self._packed[score].adding([each])):
                    break

    def _try(self, score: Score, excerpt: Excerpt) -> bool:
        old = self._packed.get(score)
        if is_within := self._fits({**self._packed, score: excerpt}):
            self._packed[score] = excerpt
            for passage in excerpt.passages[len(old.passages) if old else 0 :]:
                self._repeats.note(passage.text)
        return is_within


def _is_far_ahead(first: Score, weighed: Mapping[Score, dict[Passage, float]]) -> bool:
    odds = {score: sum(found.values()) for score, found in weighed.items()}
    return not first.passages or odds[first] >= _SHARE_OF_A_SURE_CAPTURE * sum(odds.values())


class Repeats:
    """Tells a passage that says only what was shown already, as a copy or a quoted mail does."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher, self._shown = matcher, list[tuple[str, bool]]()

    def note(self, text: str) -> None:
        self._shown.append((_plain(text), _has_quotation(text)))

    def weight(self, text: str) -> float:
        return sum(self._matcher.weights[term] for term in self._matcher.terms_in(text))

    def include(self, text: str) -> bool:
        """Whether its weightiest sentence was shown, and no news follows, such as an answer."""
        pieces = [each for paragraph in text.split("\n\n") for each in sentences(paragraph)]
        plain = [*map(_plain, pieces)]
        if not any(each in old for each in plain for old, _ in self._shown if each.strip()):
            return False
        at = max(range(len(pieces)), key=lambda at: (self.weight(pieces[at]), len(plain[at])))
        if plain[at].count(" ") <= _SHORTEST_REPEAT:
            return False
        with_next = plain[at] + "".join(plain[at + 1 : at + 2]).lstrip()
        is_statement = not pieces[at].rstrip("> \n").endswith(("?", "？"))
        return any(
            with_next in old or (is_statement and (was_quoted or _has_quotation(text)))
            for old, was_quoted in self._shown
            if plain[at] in old
        )


def _has_quotation(text: str) -> bool:
    return "\n>" in f"\n{text}"


def _plain(text: str) -> str:
    """The words, each between two spaces."""
    return " ".join(["", *re.findall(r"\w+", text.lower()), ""])
