"""`recall` within a conversation. It stays silent rather than fail or run late."""

from __future__ import annotations

from dataclasses import replace

from .._contract.errors import KitError, UsageError
from .._contract.replies import Recall
from .._index.view import View
from .._search import recall as stage
from .._search.request import checked
from .conversations import LONGEST_MESSAGE, MOST_MESSAGES, Conversation, Conversations
from .host import Host
from .privacy.asker import Asker, masked

_LONGEST = 4000


def recall(asker: Asker, message: object, earlier: object, id: str, explain: bool) -> Recall:
    host = asker.host
    text, conversations = (
        _shortened(_text("The message", message), _LONGEST),
        Conversations(host.settings),
    )
    listed = [earlier] if isinstance(earlier, str) else earlier or ()
    if not isinstance(listed, list | tuple):
        raise UsageError("earlier must be a list of the user's previous messages, oldest first.")
    given = [_shortened(_text("An earlier message", each), LONGEST_MESSAGE) for each in listed]
    if not text.strip():
        return Recall(reason="The message is empty.")
    before = conversations.load(id) if _text("conversation", id) else Conversation()
    previous = tuple(filter(str.strip, given or before.messages))[-MOST_MESSAGES:]
    request = replace(checked(host.settings, text, 10), for_recall=True, earlier=previous)

    def work(view: View) -> tuple[stage.Attached, str]:
        attached = stage.recall(host.stages, request, set(before.passages), explain, view)
        return attached, (
            _shortened(masked(view, text), LONGEST_MESSAGE)
            if id
            else asker.for_the_log(view, text if attached.recall.text else "")
        )

    try:
        attached, kept = asker.answer(work, recall=True, words=True)
    except UsageError:
        raise
    except KitError as error:
        # This message cannot be masked, and the next must not lean on the ones before it.
        if before.messages:
            conversations.save(id, before._replace(messages=()))
        return Recall(reason=str(error), warnings=(str(error),))
    if id:
        passages = (*before.passages, *attached.passages)
        conversations.save(id, Conversation((*before.messages, kept), passages))
    if attached.recall.text:
        asker.gave("recall", attached.recall, kept)
    return attached.recall


def reset(host: Host, id: str, compacted: bool) -> None:
    conversations = Conversations(host.settings)
    kept = conversations.load(_text("conversation", id)).messages if compacted else ()
    conversations.save(id, Conversation(kept))


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise UsageError(f"{name} must be a string, not {type(value).__name__}.")
    return value


def _shortened(text: str, longest: int) -> str:
    """What a long message asks for stands at its start or its end."""
    return text if len(text) <= longest else f"{text[: longest // 2]}\n{text[-longest // 2 :]}"
