"""A program for an environment that has the official MCP SDK, 1.26 or 2.x.

Standard input holds the server (`command`, or `url` and `token`) and `sessions`, each a list of
`[method, *arguments]` for one `ClientSession`. All sessions run at once. It prints their results.
"""

import asyncio
import contextlib
import json
import os
import sys

import mcp
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

IS_2 = hasattr(mcp, "Client")
if IS_2:
    import httpx2 as httpx
else:
    import httpx


@contextlib.asynccontextmanager
async def transport(job):
    if "command" in job:
        program, *args = job["command"]
        server = mcp.StdioServerParameters(command=program, args=args, env=dict(os.environ))
        async with stdio_client(server) as streams:
            yield streams
        return
    headers = {"Authorization": f"Bearer {job['token']}"}
    async with (
        httpx.AsyncClient(headers=headers, trust_env=False, timeout=60, verify=False) as http,
        streamable_http_client(job["url"], http_client=http) as streams,
    ):
        yield streams


@contextlib.asynccontextmanager
async def session(job):
    if IS_2:
        # This one speaks the newest protocol, which has no handshake.
        async with mcp.Client(transport(job)) as client:
            yield client
        return
    async with transport(job) as streams, mcp.ClientSession(*streams[:2]) as client:
        await client.initialize()
        yield client


async def run(job, steps):
    async with session(job) as client:
        results = [await getattr(client, method)(*arguments) for method, *arguments in steps]
    return [result.model_dump(mode="json", by_alias=True, exclude_none=True) for result in results]


async def main(job):
    print(json.dumps(await asyncio.gather(*(run(job, steps) for steps in job["sessions"]))))


if __name__ == "__main__":
    asyncio.run(main(json.load(sys.stdin)))
