"""A simulated command runner. It answers from canned text and never starts a process."""

from fastapi import APIRouter, HTTPException
from pydantic import Field

from examples.backend.common import Body, Json
from examples.backend.ops.history import COMMITS
from examples.backend.ops.incident import HOSTS

router = APIRouter()

# By the first words of the command.
OUTPUTS = {
    "uptime": "up 41 days, 3:07, 0 users, load average: 0.74, 0.69, 0.71\n",
    "df": "Filesystem Size Used Avail Use% Mounted on\n/dev/vda1 80G 31G 49G 39% /\n",
    "free": "total used free\nMem: 7.8Gi 3.1Gi 4.7Gi\nSwap: 0B 0B 0B\n",
    "ps": "PID %CPU %MEM COMMAND\n812 37.5 21.0 python -m {service}\n640 0.4 1.2 log-shipper\n",
    "systemctl status": "{service}.service\n  Active: active (running)\n  Main PID: 812\n",
    "git log": "".join(f"{commit.sha[:7]} {commit.message}\n" for commit in reversed(COMMITS)),
}


class Command(Body):
    host: str
    command: str
    timeout_ms: int = Field(10_000, ge=100, le=60_000)
    max_output_bytes: int = Field(64_000, ge=1, le=10_000_000)


@router.post("/commands")
async def run_command(asked: Command) -> Json:
    if asked.host not in HOSTS:
        raise HTTPException(404, f"No such host. The hosts are {', '.join(HOSTS)}")
    words = asked.command.split()
    canned = OUTPUTS.get(" ".join(words[:2])) or OUTPUTS.get(" ".join(words[:1]), "")
    output = canned.format(service=asked.host.partition("-")[0])
    return {
        "exit_code": 0 if canned else 127,
        "stdout": output[: asked.max_output_bytes],
        "stderr": "" if canned else f"Only these are simulated: {', '.join(OUTPUTS)}\n",
        "truncated": len(output) > asked.max_output_bytes,
        "duration_ms": 12,
    }
