"""Which scope a memory reads, and which it writes a statement to."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._contract.errors import UsageError
from ._screen import scope_name

if TYPE_CHECKING:
    from ._projects import Project


@dataclass(frozen=True)
class Scopes:
    """`fixed` is the user's own choice, or a profile's scope. It wins over the folder.

    A memory that `has_folder` sees only `global` and the folder's `project`, if that is one.
    """

    fixed: str
    has_folder: bool
    project: Project | None

    @property
    def default(self) -> str:
        here = self.project.scope if self.project else "global"
        return self.fixed or (here if self.has_folder else "")

    def named(self, given: str | None) -> str:
        """`project`, or the project's own short name, stands for the one in hand."""
        if not given:
            return self.default
        scope, is_here = scope_name(given), given.strip().lower() == "project"
        if self.default.startswith("project:"):
            is_ours = is_here or scope == _short(self.default)
            return self.default if is_ours else scope
        if is_here:
            raise UsageError(
                "No project is known here. Give the scope global, or name one as project:NAME."
            )
        return scope

    def for_agent(self, given: str) -> str | None:
        """An agent cannot leave its given scope or its folder's project, or enter a profile's."""
        if not given.strip():
            return None
        scope = self.named(given)
        if self.fixed.startswith("profile:"):
            allowed = scope == self.fixed
        elif self.default:
            allowed = scope in (self.default, "global")
        else:
            allowed = bool(scope) and not scope.startswith("profile:")
        if not allowed:
            raise UsageError("That scope is closed to this agent. Leave scope out.")
        return scope

    def is_other_project(self, scope: str) -> bool:
        """A project's short name sees its repositories, and each of those sees the short name."""
        is_ours = self.default in ("", scope, _short(scope)) or scope == _short(self.default)
        return scope.startswith("project:") and not is_ours


def _short(scope: str) -> str:
    return re.sub(r"-[0-9a-f]{8}$", "", scope)
