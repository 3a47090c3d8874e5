"""Whether the server can run here, found out without the second that importing the SDK takes."""

from importlib import metadata

NEEDS_EXTRA = 'The MCP server needs the mcp extra: run pip install ".[mcp]" in the checkout.'


def has_sdk() -> bool:
    try:
        return metadata.version("mcp").startswith("2.")
    except metadata.PackageNotFoundError:
        return False
