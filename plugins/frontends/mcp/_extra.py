"""Whether the server can run here, found out without the second that importing the SDK takes."""

from importlib import metadata

from cortive_kit import needs_extra

NEEDS_EXTRA = needs_extra("The MCP server", "mcp")


def has_sdk() -> bool:
    try:
        return metadata.version("mcp").startswith("2.")
    except metadata.PackageNotFoundError:
        return False
