"""Describes an English sentence for the models: its words, their classes, and how it is built."""

from __future__ import annotations

from collections.abc import Iterator

from ._tokens import Token, tokens

_ROLES = {
    "NOUN": "KIN PET PERSON JOB CONDITION AILMENT REPLIES PIECE TALK EVENT FIXTURE ATTRIBUTE HOME"
    " SYSTEM TOOL MATERIAL FANTASY BODY FOOD PASTIME TRANSPORT THING UNKNOWN",
    "ADJECTIVE": "TRAIT STATE TROUBLE VERDICT STYLE NATION",
    "VERB": "LIKE PREFER LIVE USE THINK WANT ORDER VERB SAVE",
    "-ED": "KEPT CHANGED PAST WAS",
    "DETERMINER": "A the my our your THEIR THIS",
    "PREPOSITION": "PLACE PREPOSITION for to",
    "HABIT": "ALWAYS USUALLY EVERY FOREVER PERIODIC YEARS",
    "NOW": "TODAY STILL UNTIL MOMENT just now",
}
_JOINTS = frozenset((",", ":", "-", ";", "and", "but", "because", "so"))
_ROLE_OF = {kind: role for role, kinds in _ROLES.items() for kind in kinds.split()}


def features(text: str) -> set[str]:
    """A sentence is seen in three grains: as words, as classes, and as parts of speech."""
    found = tokens(text)
    words = ["^", *(token.word for token in found), "$"]
    kinds = ["^", *(token.shape if token.kind == "UNKNOWN" else token.kind for token in found), "$"]
    roles = ["^", *(f"<{_role(token)}>" for token in found), "$"]
    # A clause after a comma or an "and" opens as a sentence does.
    starts = [1, *(at for at, kind in enumerate(kinds, 1) if kind in _JOINTS)]
    return {
        f"(length {len(found).bit_length()})",
        *words,
        *kinds,
        *roles,
        *(token.shape for token in found),
        *_runs(words, words),
        *_runs(words, kinds),
        *_runs(kinds, words),
        *_runs(kinds, kinds),
        *_runs(kinds, kinds, kinds),
        *_runs(roles, roles),
        *_runs(roles, roles, roles),
        *(" ".join(["^", *kinds[at : at + size]]) for at in starts for size in (2, 3)),
        *(" ".join(["^", *roles[at : at + size]]) for at in starts for size in (3, 4)),
        # What a word means depends on how the sentence opens: "I am … tired", "the … tired".
        *(f"^ {kinds[1]} … {kind}" for kind in kinds[2:-1]),
        *(f"^ {kinds[1]} {kinds[2]} … {kind}" for kind in kinds[3:-1]),
        *(f"^ {roles[1]} {roles[2]} … {role}" for role in roles[3:-1]),
    }


def _runs(*grains: list[str]) -> Iterator[str]:
    """Neighbours in a row, each in its own grain."""
    return map(" ".join, zip(*(grain[at:] for at, grain in enumerate(grains)), strict=False))


def _role(token: Token) -> str:
    role = _ROLE_OF.get(token.kind, token.kind)
    if role not in ("NOUN", "VERB"):
        return role
    return token.shape if token.shape in ("-ING", "-ED") else role + token.shape
