"""`recall` within a conversation. It stays silent rather than fail or run late."""

from __future__ import annotations

from dataclasses import replace

from .._contract.errors import KitError, UsageError
from .._contract.replies import Recall
from .._corpus.passages import outside_marker
from .._index.snapshot import Quoted, Snapshot
from .._search import recall as stage
from .._search.request import checked
from ..text import HIDDEN
from .conversations import LONGEST_MESSAGE, MOST_MESSAGES, Conversation, Conversations
from .host import Host
from .privacy.asker import Asker, masked

# More is masked than kept, since a secret that is cut is not recognised.
_LONGEST, _LONGEST_MASKED = 4000, 20_000


def recall(asker: Asker, message: object, earlier: object, id: str, explain: bool) -> Recall:
    host, whole = asker.host, _text("The message", message)
    text, conversations = _shortened(whole, _LONGEST), Conversations(host.settings)
    listed = [earlier] if isinstance(earlier, str) else earlier or ()
    if not isinstance(listed, list | tuple):
        raise UsageError("earlier must be a list of the user's previous messages, oldest first.")
    given = [_shortened(_text("An earlier message", each), LONGEST_MESSAGE) for each in listed]
    if not text.strip():
        return Recall(reason="The message is empty.")
    before = conversations.load(id) if _text("conversation", id) else Conversation()
    previous = tuple(filter(str.strip, given or before.messages))[-MOST_MESSAGES:]
    request = replace(checked(host.settings, text, 10), for_recall=True, earlier=previous)

    def work(snapshot: Snapshot) -> tuple[stage.Attached, Quoted, str]:
        attached = stage.recall(host.stages, request, set(before.passages), explain, snapshot)
        return (
            attached,
            snapshot.quoted,
            (
                _shortened(
                    masked(snapshot.session, _shortened(whole, _LONGEST_MASKED)), LONGEST_MESSAGE
                )
                if id
                else asker.for_the_log(snapshot.session, text if attached.recall.text else "")
            ),
        )

    try:
        attached, quoted, kept = asker.answer(work, recall=True)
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
    conversations.expire()
    if attached.recall.text:
        asker.gave("recall", attached.recall, kept, quoted)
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
    if len(text) <= longest:
        return text
    half = (longest - len(HIDDEN)) // 2
    head, tail = (outside_marker(text, at) for at in (half, len(text) - half))
    return f"{text[:head]}\n{text[tail:]}"
