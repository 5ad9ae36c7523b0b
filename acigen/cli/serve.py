"""acigen serve"""

from acigen.runtime.mcp.command import serve_command

command = serve_command(None)
