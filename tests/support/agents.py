"""The real coding agents, each run headless where only loopback exists."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from .envs import ROOT

TESTS, INSTALLED = ROOT / "tests" / "agents", ROOT / ".envs" / "agents"
MODULES = INSTALLED / "node_modules"
URL = "http://127.0.0.1:{port}"
# A process namespace too, so that whatever an agent leaves running ends with the turn.
ISOLATED = [
    *("unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"),
    *(sys.executable, "-I", TESTS / "isolated_turn.py"),
]
SYSTEM_SETTINGS = ("/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/github-copilot")


def obstacle():
    """Why the agents cannot be run safely here, or ""."""
    for program in ("unshare", "npm", "node"):
        if not shutil.which(program):
            return f"{program} is not installed"
    for folder in filter(Path.exists, map(Path, SYSTEM_SETTINGS)):
        return f"an agent would read this machine's settings in {folder}"
    done = subprocess.run(ISOLATED, input="", capture_output=True, text=True)
    cause = done.stderr.strip().rpartition("\n")[2]
    return f"no network namespace can be made: {cause}" if done.returncode else ""


def install():
    """Install the pinned versions on first use, without their install scripts."""
    wanted, receipt = (TESTS / "package.json").read_text(), INSTALLED / "installed.json"
    if not receipt.exists() or receipt.read_text() != wanted:
        INSTALLED.mkdir(parents=True, exist_ok=True)
        (INSTALLED / "package.json").write_text(wanted)
        flags = ("--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund")
        subprocess.run(["npm", "install", *flags], cwd=INSTALLED, check=True)
        receipt.write_text(wanted)


class Agent:
    """An agent in a scratch home. It learns of the kit only from what `connect` writes there."""

    name = ""

    def __init__(self, home, project):
        self.home, self.project = home, project
        programs = home / "bin"
        programs.mkdir()
        (programs / "node").symlink_to(shutil.which("node"))
        self.env = {"HOME": str(home), "PATH": f"{programs}:/usr/bin:/bin", "LANG": "C.UTF-8"}
        temporary = home / "tmp"
        temporary.mkdir(mode=0o700)
        self.env |= dict.fromkeys(("TMPDIR", "CLAUDE_CODE_TMPDIR"), str(temporary))
        self.requests = []
        self.set_up()

    def background(self, line):
        return self.shell(f"({line}) & wait")

    def attaching(self, file):
        return f"Look at @{file}"

    def turn(self, prompt, *calls, resume=False, piped="", may_fail=False, keys=()):
        """The requests that the model got, each as JSON text."""
        command = list(map(str, self.command([prompt] if prompt else [], resume)))
        plan = {"command": command, "env": self.env, "cwd": str(self.project)}
        plan = json.dumps({**plan, "calls": calls, "piped": piped, "keys": keys})
        done = subprocess.run(ISOLATED, input=plan, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        outcome = json.loads(done.stdout)
        self.log = outcome["log"]
        assert may_fail or outcome["status"] == 0, self.log
        requests = [json.dumps(request, ensure_ascii=False) for request in outcome["requests"]]
        self.requests += requests
        (self.home.parent / "requests.jsonl").write_text("\n".join(self.requests))
        return requests


class ClaudeCode(Agent):
    name = "claude-code"

    def set_up(self):
        self.env |= {"ANTHROPIC_BASE_URL": URL, "ANTHROPIC_API_KEY": "made-up"}
        self.env |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}

    def command(self, prompt, resume):
        [program] = MODULES.glob("@anthropic-ai/claude-code-linux-*64/claude")
        # The shell is allowed here. Our tools must be allowed by `connect`.
        flags = ["--permission-mode", "default", "--allowedTools", "Bash"]
        return [program, "-p", *prompt, *["--continue"] * resume, *flags]

    def shell(self, line):
        return {"name": "Bash", "arguments": {"command": line}}

    def background(self, line):
        return {"name": "Bash", "arguments": {"command": line, "run_in_background": True}}

    def read(self, file):
        return {"name": "Read", "arguments": {"file_path": str(file)}}

    def ours(self, tool, **arguments):
        return {"name": f"mcp__cortive__{tool}", "arguments": arguments}


class Codex(Agent):
    """With a model that it does not know, Codex offers plain function calls."""

    name, model = "codex", "scripted"

    def set_up(self):
        self.env["MADE_UP_KEY"] = "made-up"

    def command(self, prompt, resume):
        provider = f'name="s",base_url="{URL}/v1",env_key="MADE_UP_KEY",wire_api="responses"'
        return [
            *(MODULES / ".bin/codex", "exec", "--skip-git-repo-check", "-m", self.model),
            # A user trusts the hooks under /hooks, which a headless run does not have.
            "--dangerously-bypass-hook-trust",
            *("-c", f"model_providers.s={{{provider}}}", "-c", "model_provider=s"),
            *("-c", "analytics.enabled=false", *["resume", "--last"] * resume, *prompt),
        ]

    def shell(self, line):
        return {"name": "exec_command", "arguments": {"cmd": line}}

    def background(self, line):
        return {"name": "exec_command", "arguments": {"cmd": line, "yield_time_ms": 300}}

    def read(self, file):
        return self.shell(f"head {file}")

    def ours(self, tool, **arguments):
        return {"namespace": "mcp__cortive", "name": tool, "arguments": arguments}


class CodexInCodeMode(Codex):
    """The model writes JavaScript, which calls the tools."""

    model = "gpt-6.1-sol"

    def shell(self, line):
        return {"script": f"text(await tools.exec_command({json.dumps({'cmd': line})}))"}

    def ours(self, tool, **arguments):
        reply = f"(await tools.mcp__cortive__{tool}({json.dumps(arguments)}))"
        show = "part.type == 'image' ? image(part) : text(part.text)"
        return {"script": f"for (const part of {reply}.content) {show}"}


class Gemini(Agent):
    name = "gemini"

    def set_up(self):
        self.env |= {"GOOGLE_GEMINI_BASE_URL": URL, "GEMINI_API_KEY": "made-up"}
        folder = self.home / ".gemini"
        folder.mkdir()
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            # The shell is allowed here. Our tools must be allowed by `connect`.
            "tools": {"allowed": ["run_shell_command"]},
        }
        (folder / "settings.json").write_text(json.dumps(settings))
        (folder / "trustedFolders.json").write_text(json.dumps({str(self.project): "TRUST_FOLDER"}))

    def command(self, prompt, resume):
        words = [MODULES / ".bin/gemini", "-m", "gemini-2.5-flash"]
        return [*words, *["--resume", "latest"] * resume, *(["-p", *prompt] if prompt else [])]

    def shell(self, line):
        return {"name": "run_shell_command", "arguments": {"command": line}}

    def background(self, line):
        return {"name": "run_shell_command", "arguments": {"command": line, "is_background": True}}

    def read(self, file):
        return {"name": "read_file", "arguments": {"file_path": str(file)}}

    def ours(self, tool, **arguments):
        return {"name": f"mcp_cortive_{tool}", "arguments": arguments}


class Copilot(Agent):
    name = "copilot"

    def set_up(self):
        self.env |= {"COPILOT_PROVIDER_BASE_URL": URL, "COPILOT_PROVIDER_TYPE": "anthropic"}
        self.env |= {"COPILOT_PROVIDER_API_KEY": "made-up", "COPILOT_MODEL": "claude-sonnet-4.5"}
        self.env["COPILOT_OFFLINE"] = "true"

    def command(self, prompt, resume):
        [program] = MODULES.glob("@github/copilot-linux-*64/copilot")
        flags = ["--no-auto-update", "--allow-tool", "shell", "write", *["--continue"] * resume]
        return [program, *flags, "-p", *prompt]

    def shell(self, line):
        return {"name": "bash", "arguments": {"command": line, "description": "Run it"}}

    def background(self, line):
        return {"name": "bash", "arguments": self.shell(line)["arguments"] | {"mode": "async"}}

    def read(self, file):
        return {"name": "view", "arguments": {"path": str(file)}}

    def ours(self, tool, **arguments):
        return {"name": f"cortive-{tool}", "arguments": arguments}


class OpenCode(Agent):
    name = "opencode"

    def set_up(self):
        provider = {"options": {"baseURL": f"{URL}/v1", "apiKey": "made-up"}}
        settings = {"model": "anthropic/claude-sonnet-4-5", "provider": {"anthropic": provider}}
        settings |= {"autoupdate": False, "permission": {"external_directory": "allow"}}
        self.env["OPENCODE_CONFIG_CONTENT"] = json.dumps(settings)
        self.env |= {"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1"}
        # It tries to install its plugin types at each start, which our plugin does not need.
        self.env["npm_config_offline"] = "true"

    def command(self, prompt, resume):
        # The end of a turn can cut off a lock's holder, for whom the next would wait a minute.
        shutil.rmtree(self.home / ".local/state/opencode/locks", ignore_errors=True)
        [program] = MODULES.glob("opencode-linux-*64/bin/opencode")
        return [program, "run", *["--continue"] * resume, *" ".join(prompt).split()]

    def shell(self, line):
        return {"name": "bash", "arguments": {"command": line, "description": "Run it"}}

    def read(self, file):
        return {"name": "read", "arguments": {"filePath": str(file)}}

    def ours(self, tool, **arguments):
        return {"name": f"cortive_{tool}", "arguments": arguments}

    def attaching(self, file):
        return f"Look --file {file}"


class OpenCode2(OpenCode):
    def command(self, prompt, resume):
        [program] = MODULES.glob("@opencode/cli-linux-*64/bin/opencode")
        return [program, "run", "--standalone", *["--continue"] * resume, *" ".join(prompt).split()]

    def shell(self, line):
        return {"name": "shell", "arguments": {"command": line}}

    def background(self, line):
        return {"name": "shell", "arguments": {"command": line, "background": True}}

    def read(self, file):
        return {"name": "read", "arguments": {"path": str(file)}}
