"""Tells what is said about a project from what is said about a person."""

from __future__ import annotations

import re

#: Says outright that the project is meant.
HERE = (
    r"(?:this|our) (?:repo|repository|project|codebase|code base|monorepo|app|service|package"
    r"|library|crate)\b|the (?:repo|repository|project|codebase)\b"
)
RELATIVES = (
    "wife|husband|partner|spouse|girlfriend|boyfriend|fianc[eé]e?|son|daughter|kid|child|children"
    "|baby|toddler|newborn|twin|eldest|youngest|sister|brother|mother|father|mum|mom|dad|parent"
    r"|grand\w+|in-law|niece|nephew|family|flatmate|roommate|dog|cat|puppy|pet"
)
HOUSEHOLD = (
    "home|house|flat|apartment|kitchen|garden|balcony|bedroom|car|bike|oven|street|village|town"
    "|budget|mortgage|rent|anniversary|wedding|holiday|vacation"
)
SOFTWARE = (
    r"api|app|auth\w*|backend|branch(?:es)?|build|ci|cli|cluster|code|commit|component|config\w*"
    r"|container|css|database|db|dependenc\w+|deploy\w*|docs|docstring|endpoint|error|flag|folder"
    r"|format\w*|framework|frontend|function|git|hook|host\w*|import|indent\w*|infra\w*|lint\w*"
    r"|log|logging|merge|migration|module|monitoring|orm|package|pipeline|port|pr|prod|production"
    r"|pull request|push|query|queries|queue|rebase|release|repo|schema|script|secret|semicolon"
    r"|server|service|sprint|sql|squash|stack|staging|table|tabs|template|test|ticket|timestamp"
    r"|type hint|variable|version|aws|django|docker|java|javascript|kubernetes|mysql|node|npm|pnpm"
    r"|postgres\w*|pytest|python|react|redis|rust|sqlite|typescript|yarn"
)
_EVERYWHERE = r"\b(?:(?:all|every|any)(?: of)?(?: my| our)? (?:project|repo)|everywhere|globally)"
_PERSON = (
    r"\b(?:i|my|me|(?:the )?user(?:'s)?(?= (?:is|has|\w+s|\w+ed)\b)|user's|repl(?:y|ies)|answers?"
    r"|respond)\b"
)
_PRIVATE_LIFE = (
    rf"\b(?:{RELATIVES}|{HOUSEHOLD})s?\b"
    r"|\bwe(?:'re| are|'ve)? (?:both|married|live|eat|drink|cook|drive|moved to|bought|got|own"
    r"|(?:all )?(?:vegan|vegetarian)|(?:don't|never) (?:eat|drink|drive|fly|own))"
)


def is_about_project(statement: str) -> bool:
    """What names neither the user nor anything of software is taken to be personal."""

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, statement.replace("’", "'"), re.IGNORECASE))

    if has(_EVERYWHERE):
        return False
    if has(rf"\b(?:{HERE}|my (?:repo|project|app|codebase)\b)"):
        return True
    is_ours = has(r"\b(?:we|our|ours|here|my (?:team|company))\b")
    if has(rf"\b(?:{SOFTWARE})s?\b|`|\w[/_]\w"):
        return is_ours or not has(_PERSON)
    return is_ours and not has(_PRIVATE_LIFE) and not has(r"\bI\b")
