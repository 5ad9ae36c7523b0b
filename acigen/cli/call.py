"""`acigen call`. Packaged tools have the same command, so it lives in the runtime."""

from acigen.runtime.commands import call_command

command = call_command(None)
