"""The tools that one role may use, and what is built for each on first use."""

from functools import cached_property

from ..arguments.checker import Checker
from ..builtins import Builtin
from ..fieldnames import spelled
from ..plan import Plan, Tool
from ..settings import Role, Settings
from .passwords import passwords_of

_MOST_ROLES = 64  # a host may make up a role for each caller


class Catalogue:
    """Shared by all callers of one role. It holds nothing that belongs to a caller."""

    def __init__(
        self,
        plan: Plan,
        settings: Settings,
        role: Role | None = None,
        whole: Catalogue | None = None,
    ) -> None:
        self.plan = plan
        self.settings = settings
        self.role = role
        self.whole = whole or self  # the catalogue with no role
        self.tools = {tool.name: tool for tool in plan.tools}
        self._checkers: dict[str, Checker] = {}
        self._passwords: dict[str, tuple[str, ...]] = {}
        self._by_role: dict[Role, Catalogue] = {}

    def for_role(self, role: Role | None) -> Catalogue:
        whole = self.whole
        if role is None:
            return whole
        catalogue = whole._by_role.get(role)
        if catalogue is None:
            from .roles import narrow

            if len(whole._by_role) >= _MOST_ROLES:
                whole._by_role.clear()
            catalogue = Catalogue(narrow(whole.plan, role), self.settings, role, whole)
            whole._by_role[role] = catalogue
        return catalogue

    def checker(self, tool: Tool) -> Checker:
        if tool.name not in self._checkers:
            self._checkers[tool.name] = Checker(tool, self.plan, self.settings)
        return self._checkers[tool.name]

    def passwords(self, tool: Tool) -> tuple[str, ...]:
        """The fields that the spec marks as such, unless the operator reveals them."""
        if tool.name not in self._passwords:
            revealed = set(map(spelled, (*self.settings.reveal, *tool.reveal)))
            names = passwords_of(tool, self.plan.shapes)
            self._passwords[tool.name] = tuple(n for n in names if spelled(n) not in revealed)
        return self._passwords[tool.name]

    @cached_property
    def search(self) -> Builtin:
        from ..search import search_builtin

        return search_builtin(self.plan.tools, self.plan, self.settings)

    @cached_property
    def takes_times(self) -> bool:
        rules = (argument.rule for tool in self.plan.tools for argument in tool.arguments)
        return any(rule and rule.kind in ("epoch", "datetime") for rule in rules)
