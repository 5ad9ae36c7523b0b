"""All the services behind one port."""

import time
from collections.abc import Callable

from fastapi import FastAPI

from examples.backend.common import Refusal, send_refusal
from examples.backend.ops import logs, metrics, repo, runner
from examples.backend.ops.incident import Timeline
from examples.backend.shop import customers, orders, payments, shipping
from examples.backend.shop.seed import seed


def create_app(clock: Callable[[], float] = time.time) -> FastAPI:
    """A backend with data of its own."""
    app = FastAPI(title="Example backend", exception_handlers={Refusal: send_refusal})
    app.state.shop = seed(clock)
    app.state.timeline = Timeline(clock)
    for service in (customers, orders, shipping, payments, metrics, logs, repo, runner):
        app.include_router(service.router)
    return app
