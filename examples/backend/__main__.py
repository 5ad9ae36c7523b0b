"""Run as `python -m examples.backend [--port 8000]`."""

import click
import uvicorn

from examples.backend.app import create_app


@click.command()
@click.option("--port", default=8000, show_default=True)
def main(port: int) -> None:
    """Serve specs/shop and specs/ops on 127.0.0.1."""
    uvicorn.run(create_app(), host="127.0.0.1", port=port)


if __name__ == "__main__":
    main()
