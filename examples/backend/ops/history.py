"""The commits of a made-up repository, oldest first."""

from dataclasses import dataclass
from hashlib import sha1

from examples.backend.common import DAY, HOUR, MINUTE

PRICING = '''"""Work out what a cart costs."""


def total_cents(cart):
    total = 0
    for line in cart["lines"]:
        discount = line.get("discount", 0)
        total += line["price_cents"] * line["quantity"] - discount
    return total
'''
HANDLERS = """from .pricing import total_cents


def checkout(cart, payments):
    return payments.charge(cart["customer_id"], total_cents(cart))
"""
SEARCH = """PAGE_SIZE = 20


def search(index, text):
    return index.query(text, limit=PAGE_SIZE)
"""
ROUTES = "timeout: 5s\nroutes:\n  /cart: checkout\n  /products: catalog\n"
RUNBOOK = "# Checkout\n\nIf errors follow a deploy, revert the commit first and debug later.\n"


@dataclass(frozen=True)
class Commit:
    offset: int  # seconds after the incident began
    author: str
    message: str
    files: dict[str, str]  # the new text, by path

    @property
    def sha(self) -> str:
        return sha1(self.message.encode(), usedforsecurity=False).hexdigest()


COMMITS = [
    Commit(
        -9 * DAY,
        "ines",
        "Move the services into one repository",
        {
            "README.md": "# Storefront\n\nEach folder under services/ deploys on merge.\n",
            "services/catalog/search.py": SEARCH,
            "services/checkout/handlers.py": HANDLERS,
            "services/checkout/pricing.py": PRICING,
            "services/gateway/routes.yaml": ROUTES,
        },
    ),
    Commit(
        -4 * DAY,
        "bo",
        "Add the on-call runbooks",
        {
            "docs/runbooks/checkout.md": RUNBOOK,
            "docs/值班 手册.md": "# 值班手册\n\n先看指标，再查日志，最后核对最近的提交。\n",
        },
    ),
    Commit(
        -26 * HOUR,
        "ines",
        "Raise the gateway's timeout",
        {"services/gateway/routes.yaml": ROUTES.replace("5s", "8s")},
    ),
    Commit(
        -3 * HOUR,
        "sam",
        "Show more products on a page",
        {"services/catalog/search.py": SEARCH.replace("20", "24")},
    ),
    Commit(
        -4 * MINUTE,
        "dana",
        "Simplify line discounts",
        {"services/checkout/pricing.py": PRICING.replace('.get("discount", 0)', '["discount"]')},
    ),
    Commit(
        11 * MINUTE,
        "bo",
        "Name the on-call channel in the runbook",
        {"docs/runbooks/checkout.md": RUNBOOK + "Ask for help in #checkout-oncall.\n"},
    ),
]


def files_after(commits: list[Commit]) -> dict[str, str]:
    return {path: text for commit in commits for path, text in commit.files.items()}
