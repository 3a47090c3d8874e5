"""Tells what is said about a project from what is said about a person."""

from __future__ import annotations

import re

from ._tokens import tokens

# Says outright that the project is meant.
_HERE = (
    r"(?:this|our) (?:repo|repository|project|codebase|code base|monorepo|app|service|package"
    r"|library|crate)\b|the (?:repo|repository|project|codebase)\b"
)
# Beside the words of the classes TOOL and SYSTEM.
_SOFTWARE = (
    r"auth(?:entication|ori[sz]ation)?|branch(?:es)?|build|cli|code|commit|component|config\w*"
    r"|container|css|dependenc\w+|deploy\w*|docstring|endpoint|error|flag|folder|format\w*"
    r"|framework|function|git|hook|host\w*|import|indent\w*|infra\w*|lint\w*|log|logging|merge"
    r"|migration|module|monitoring|orm|package|pr|pull request|push|query|queries|rebase|release"
    r"|script|secret|semicolon|sprint|squash|stack|table|tabs|template|test|ticket|timestamp"
    r"|type hint|variable|version|fixture|webhook|lockfile|makefile|alert|certificate|routing"
    r"|route|enum|field|primary key|type check\w*|upstream|url|worker|exception|review|tag"
    r"|comment|class(?= name)|identifier|token|upload|asset|notebook|dashboard"
)
_EVERYWHERE = r"\b(?:(?:all|every|any)(?: of)?(?: my| our)? (?:project|repo)|everywhere|globally)"
_PERSON = (
    r"\b(?:i|my|me|(?:the )?user(?:'s)?(?= (?:is|has|\w+s|\w+ed)\b)|user's|repl(?:y|ies)|answers?"
    r"|respond)\b"
)
_PRIVATE_LIFE = (
    r"\b(?:budget|mortgage|rent|anniversary|wedding|holiday|vacation|street|village|town|flatmate"
    r"|roommate)s?\b"
    r"|\bwe(?:'re| are|'ve)? (?:both|married|live|eat|drink|cook|drive|moved to|bought|got|own"
    r"|(?:all )?(?:vegan|vegetarian)|(?:don't|never) (?:eat|drink|drive|fly|own))"
)
_AT_HOME = frozenset(("KIN", "PET", "HOME", "FOOD", "TRAIT", "CONDITION", "PASTIME"))


def is_about_project(statement: str) -> bool:
    """What names neither the user nor anything of software is taken to be personal."""

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, statement.replace("’", "'"), re.IGNORECASE))

    if has(_EVERYWHERE):
        return False
    if has(rf"\b(?:{_HERE}|my (?:repo|project|app|codebase)\b)"):
        return True
    is_ours = has(r"\b(?:we|our|ours|here|my (?:team|company))\b")
    kinds = {token.kind for token in tokens(statement) if token.shape != "-ED"}
    if kinds & {"TOOL", "SYSTEM"} or has(rf"\b(?:{_SOFTWARE})s?\b|`|\w_\w|\w/(?!her|him|them)\w"):
        return is_ours or not has(_PERSON)
    return is_ours and not kinds & _AT_HOME and not has(rf"{_PRIVATE_LIFE}|\bI\b")
