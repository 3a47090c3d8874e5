"""Webhook addresses, which let whoever knows them post. The service's name stays readable."""

from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._patterns import rule
from ._scan import Place

_SECRET = r"([\w/@%=-]{16,}+)"
# Each service below has one of these in it.
_MARK = rule(r"/(?:(?<=\.com/)|(?<=hooks/))")
_SERVICES = {
    "hooks.slack.com/": rule(rf"(?:services|workflows|triggers|commands)/{_SECRET}"),
    "/api/webhooks/": rule(r"(\d{6,}/[\w-]{20,}+)"),  # Discord
    ".office.com/webhook": rule(rf"(?:b2)?/{_SECRET}"),  # Teams
    "hooks.zapier.com/hooks/": rule(r"(?:catch|standard)/(\d+/\w{5,}+)"),
    "maker.ifttt.com/": rule(rf"(?:trigger/[\w-]{{1,80}}/(?:json/)?with/key|use)/{_SECRET}"),
    ".make.com/": rule(r"([a-z0-9]{32})\b"),
    "/open-apis/bot/v2/hook/": rule(_SECRET),  # Feishu and Lark
    "events.pagerduty.com/integration/": rule(r"(\w{32})"),
    "api.netlify.com/build_hooks/": rule(_SECRET),
    "api.vercel.com/v1/integrations/deploy/": rule(_SECRET),
    "hc-ping.com/": rule(_SECRET),
    # Mattermost and Rocket.Chat, on any host
    "/hooks/": rule(r"([a-z0-9]{26}\b|[A-Za-z0-9]{17}/[A-Za-z0-9]{40,}+)"),
}


def find(text: str) -> Iterator[Place]:
    reached = 0
    for mark in _MARK.finditer(text):
        for service, secret in _SERVICES.items():
            start = text.find(service, max(0, mark.start() - 24), mark.end() + 30)
            match = secret.match(text, start + len(service), start + 400) if start >= 0 else None
            if match and match.start(1) >= reached and _is_filled_in(match[1]):
                reached = match.start(1) + len(match[1].rstrip("/"))
                yield match.start(1), reached


def _is_filled_in(path: str) -> bool:
    last = path.rstrip("/").rpartition("/")[2]
    if set(last) <= set("xX0-") or "your" in last.lower():
        return False
    return any(map(str.isdigit, path)) or not (last.islower() or last.isupper())


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("webhooks", find, evidence="shape")
