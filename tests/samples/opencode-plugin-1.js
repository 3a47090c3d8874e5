// cortive-kit's plugin for OpenCode, format 1. `cortive-kit connect opencode` overwrites it.
const KIT = {"hook": ["/gone/cortive-kit", "hook", "--client", "opencode"], "server": null};
