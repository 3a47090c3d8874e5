"""The facade that programs and frontends use."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from os import PathLike
from os.path import abspath
from typing import TYPE_CHECKING, Any, Self, overload

from ._contract.calls import once
from ._contract.errors import KitError
from ._contract.registry import PluginInfo, Registry
from ._contract.settings import Settings
from ._wiring import Wiring

if TYPE_CHECKING:
    from ._contract.frontends import Frontend
    from ._contract.records import Tool
    from ._contract.replies import Recall, Results
    from ._contract.views import Collection, Overview, Page, Status
    from ._service.privacy.controls import Privacy
    from .files._files import Files
    from .memory import Memory


class Kit(Wiring):
    """A library with its plugins and settings. It is safe to share between threads."""

    @classmethod
    def open(
        cls,
        *,
        plugins: Iterable[object] = (),
        profile: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> Self:
        """Open a kit with any settings. Nothing is read or loaded until it is needed.

        `plugins` are modules or objects to use beside the installed ones. `profile` holds settings
        that rank between the environment and config.toml.
        """
        resolved = Settings(settings, profile or {})
        return cls(resolved, Registry(resolved, plugins))

    def as_user(self) -> Kit:
        """This kit as the user has it: it sees what is private too, and is not logged.

        Any other kit answers as an agent, named by the setting `client`. This one works until
        the kit that it came from is closed.
        """
        user = self._borrower()
        user._is_user = True
        return user

    def as_agent(self, name: str, *, logged: bool = True) -> Kit:
        """This kit as the named agent has it: its rules apply, and what it is given is logged.

        Without `logged` it shows the user what the library would give that agent.
        """
        agent = self._borrower()
        agent._is_preview = not logged
        agent._is_user, agent._serves_a_model, agent._agent = False, True, name
        return agent

    def is_narrowed(self) -> bool:
        """Whether anything is kept from whoever this kit answers. In doubt, it is."""
        with contextlib.suppress(KitError):
            return self._asker.is_narrowed()
        return self._has_library

    def search(
        self,
        query: str,
        *,
        limit: int | None = None,
        source: str | Sequence[str] | None = None,
        since_days: int | None = None,
        from_date: str | date | None = None,
        to_date: str | date | None = None,
        collection: str | None = None,
        tag: str | None = None,
        folder: str | PathLike[str] | None = None,
        explain: bool = False,
    ) -> Results:
        """Rank the captures for a query; `*` lists the newest. Both dates are inclusive.

        `folder` is a whole path, or a folder's name or the last part of its path.
        """
        from ._search.request import checked
        from ._search.search import search

        filters = (source, since_days, from_date, to_date, collection, tag, folder)
        request, host = checked(self.settings, query, limit, *filters), self._host
        return self._asker.serve(
            "search", partial(search, host.stages, request, explain), request.text
        )

    def grep(
        self,
        pattern: str,
        *,
        exact: bool = False,
        match_case: bool = False,
        limit: int | None = None,
        source: str | Sequence[str] | None = None,
        since_days: int | None = None,
        from_date: str | date | None = None,
        to_date: str | date | None = None,
        collection: str | None = None,
        tag: str | None = None,
        folder: str | PathLike[str] | None = None,
    ) -> Results:
        """The lines that hold the text, or unless it is `exact` match it as a regular expression.

        Each result is one line, and the newest capture comes first. The filters are a search's.
        """
        from ._search.grep import checked_request, grep, switch

        filters = (source, since_days, from_date, to_date, collection, tag, folder)
        request = checked_request(self.settings, pattern, limit, filters)
        work = partial(grep, request, switch("exact", exact), switch("match_case", match_case))
        return self._asker.serve("grep", work, request.text)

    def recall(
        self,
        message: str,
        *,
        earlier: Sequence[str] = (),
        conversation: str = "",
        explain: bool = False,
    ) -> Recall:
        """The block to attach to a message. It takes 1.5 s at most; a fault is silence.

        `earlier` holds the user's previous messages, oldest first. Given the id of a `conversation`
        instead, the kit keeps those itself, and attaches no passage twice.
        """
        from ._contract.replies import Recall
        from ._service.recalling import recall

        if reason := self.outdated():
            return Recall(reason=reason, warnings=(reason,))
        return recall(self._for_a_model._asker, message, earlier, conversation, explain)

    def reset_conversation(self, conversation: str, *, compacted: bool = False) -> None:
        """Let passages be attached again. Unless it was only `compacted`, drop its messages."""
        from ._service.recalling import reset

        reset(self._host, conversation, compacted)

    def get(
        self, id: str, offset: int = 0, *, query: str | None = None, page: int | None = None
    ) -> Page:
        """8,000 characters of one capture, or one page, or its best passages for a query.

        `id` may also be the start of an id, a path or a title. A screenshot is exported to a file.
        """
        from ._service.browse import get

        return get(self._asker, id, offset, query, page)

    @overload
    def collections(self) -> Overview: ...

    @overload
    def collections(self, collection: str, offset: int = 0) -> Collection: ...

    def collections(self, collection: str | None = None, offset: int = 0) -> Overview | Collection:
        """The whole library in brief, or the members of one collection, given by name or id."""
        from ._service.collections import members, overview

        if collection is None or collection == "":
            return overview(self._asker)
        return members(self._asker, collection, offset)

    def tools(self) -> tuple[Tool, ...]:
        """The library tools, for a frontend to serve."""
        from ._service.tools import library_tools

        kit = self._for_a_model
        return library_tools(kit.search, kit.grep, kit.get, kit.collections)

    def call_tool(self, name: str, arguments: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run a library tool. It never raises: a failure has `success` false, and an `error`."""
        from ._service.tools import call

        return call(self.tools(), name, arguments)

    def redact(self, text: str) -> str:
        """Hide whatever looks like a secret, and remove invisible characters."""
        return self._host.masker.redact(text)

    def mask(
        self,
        text: str,
        *,
        tool: str = "",
        arguments: Mapping[str, Any] | None = None,
        cwd: str | PathLike[str] | None = None,
    ) -> str:
        """Hide secrets and private text in foreign text, such as another tool's output.

        Given that tool's call and its `cwd`, it hides more of an added file and less of a project.
        """
        from ._corpus.masking.foreign import Origin
        from ._corpus.masking.masker import checked
        from ._service.privacy.origins import NamedFiles

        files, origin = NamedFiles(self.settings, self._registry, self._rules), Origin()
        if cwd:
            origin = files.origin(tool, arguments or {}, abspath(cwd), checked(text))
        return self._host.mask(text, origin)

    def guard(
        self,
        tool: str,
        arguments: Mapping[str, Any],
        *,
        cwd: str | PathLike[str] | None = None,
        masked: bool = True,
    ) -> str | None:
        """The reason to refuse another tool's call that points at the library, or None.

        That takes in private files, the commands that are the user's alone, and a write that would
        put a marker in the place of a secret. If the output will not be `masked`, or is a picture
        or a PDF, a read of a file that holds a secret is refused too.
        """
        from ._guard import refusal
        from ._service.privacy.guarding import KeptFromAgent
        from ._service.privacy.origins import NamedFiles

        self._refuse_if_outdated()
        files = NamedFiles(self.settings, self._registry, self._rules)
        kept = KeptFromAgent(self.settings, self._rules, files, lambda: self._host, self._agent)
        folders = self._registry.store_folders
        if not (refused := refusal(self.settings, tool, arguments, cwd, kept, masked, folders)):
            return None
        name, target = str(tool)[:100], self._log.masked(refused.target, self.redact)
        self._log.add(kept.client, "refused", tool=name, reason=refused.kind, target=target)
        return refused.message

    def index(
        self,
        meaning: bool = False,
        *,
        wait: bool = True,
        brief: bool = False,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> None:
        """Bring the index up to date. With `meaning`, fetch the models if need be, and embed.

        Without `wait` it returns at once, and keeps the index fresh until the kit is closed. With
        `brief` it embeds for a few seconds only, and erases removed text only from a small index.
        `progress` gets the stage, the amount done and the total; a total of 0 announces a download.
        """
        if meaning:

            def announce(what: str) -> None:
                if progress:
                    progress(what, 0, 0)

            self._host.install_model(announce)
            if self.settings["download"]:
                with contextlib.suppress(KitError):  # Meaning needs no reranker.
                    self.download_models(announce)
        if wait and self.settings["store"] == "local" and self._host.model.identity:
            # A fault of the memory is no reason to fail `add`.
            with contextlib.suppress(*(() if meaning else (KitError,))):
                self.memory.index(progress)
        if not wait:
            self._keep_fresh()
        # Someone with memories and no library wants the model for those.
        elif not meaning or self._has_library:
            self._host.build(progress, brief)

    def download_models(self, announce: Callable[[str], None] = lambda what: None) -> None:
        """Fetch what the embedder and the rerankers lack. `announce` is told of each download."""
        self._host.download_models(announce)

    def languages(self) -> dict[str, float]:
        """The share of each language in a sample of the captures, by code. "" is any other."""
        from ._service.status import languages

        return self._asker.answer(languages)

    def warm(self, seconds: float = 60) -> None:
        """Wait for the search plugins and for a first build, so that no answer goes without."""
        self._host.warm(seconds)

    def serve(self, name: str) -> bool:
        """Be the library's resident until the kit is closed, and say whether that has begun.

        The resident keeps the index and the added files up to date, and answers agents' hooks.
        While another process is the resident, this one stands by. `name` is shown by `status`.
        """
        self._refuse_if_outdated()
        return self._resident.start(name)

    def status(self) -> Status:
        """Whether the kit can answer, and from how many captures. It is quick, and never raises."""
        from ._contract.views import Status
        from ._service.resident.endpoint import outdated_servers
        from ._service.status import status

        if reason := self.outdated():
            return Status(available=False, reason=reason, index="off")
        return replace(status(self._asker), outdated_servers=outdated_servers(self.settings))

    def render(self, kind: str, reply: Mapping[str, Any], renderer: str | None = None) -> str:
        """A tool's reply as text, by the named renderer or that of the `renderer` setting."""
        from ._search.stages import render

        return render(self._registry, renderer or self.settings["renderer"], kind, reply)

    def plugins(self) -> list[PluginInfo]:
        """Load every plugin that is not disabled, and report on each."""
        return self._registry.describe()

    def frontends(self) -> tuple[Frontend, ...]:
        """The frontends that loaded, for `connect` and `doctor` to go through."""
        return tuple(self._registry.all("frontend").values())

    @once
    def files(self) -> Files:
        """The kit's own library: add files to it, keep them in step, take them out."""
        from .files._files import Files

        return Files(
            self.settings,
            self._registry,
            after_removal=lambda: self._host.purge(),
            midway=lambda: self._host.take_up(),
        )

    @property
    def privacy(self) -> Privacy:
        """The user's controls: what is private, what is hidden, and what agents were given."""
        from ._service.privacy.controls import Privacy

        return Privacy(self._host, self._rules, self._log)

    @once
    def memory(self) -> Memory:
        """The durable memory that all of the user's agents share."""
        return self._open_memory()
