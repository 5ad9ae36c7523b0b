"""Every operation of every service as an endpoint: studied, then selected or skipped."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from acigen.design.config import Config, ServiceConfig, ToolConfig
from acigen.design.config_file import tool_config
from acigen.design.effects import effect_of
from acigen.design.endpoints import Endpoint
from acigen.design.faults import CONFIG
from acigen.design.fields import fields_of
from acigen.design.inputs import with_inputs
from acigen.design.memory import Memory
from acigen.design.pins import Pins
from acigen.design.readings import pasted_summaries, read_operation
from acigen.design.replies import answer_of
from acigen.design.risk import judge
from acigen.design.routes import Route, Tree, route_of
from acigen.design.selection import Selectors, check_filters, why_skipped
from acigen.design.services import service_of
from acigen.design.witnesses import Witnesses
from acigen.design.wording import phrase_of
from acigen.runtime.plan import Plan, Skipped
from acigen.spec.ir import Api, Operation, Source


class Survey:
    def __init__(self, apis: Sequence[Api], config: Config, previous: Plan | None) -> None:
        self._apis = apis
        self.services = {
            api.service: service_of(api, config.services.get(api.service, ServiceConfig()))
            for api in apis
        }
        self.pins = Pins(
            {name: each.pin for name, each in config.arguments.items() if each.pin is not UNSET}
        )
        self._all = [endpoint for api in apis for endpoint in self._study(api)]
        check_filters(config, self._all)
        self._selectors = Selectors(self._all)
        self.memory = Memory(previous, self._all)
        self.listed = {
            name: [
                self._selectors.find(selector, CONFIG.child("tools", name, "operations", index)).id
                for index, selector in enumerate(tool.operations)
            ]
            for name, tool in config.tools.items()
            if tool.operations
        }
        wanted, had_tool = set().union(*self.listed.values()), self.memory.used()
        self._reasons = {
            e.id: why_skipped(e, config, had_tool) for e in self._all if e.id not in wanted
        }
        self.live = {e.id: self.ready(e) for e in self._all if not self._reasons.get(e.id)}

    def find(self, selector: str, source: Source) -> Endpoint:
        """Any operation, skipped or not."""
        return self.ready(self._selectors.find(selector, source))

    def ready(self, endpoint: Endpoint, change: ToolConfig | None = None) -> Endpoint:
        """With its inputs, which depend on the risk and paging that the user may have set."""
        paging = None
        for each, origin in (endpoint.config, "by x-acigen"), (change, "in acigen.yaml"):
            if each and each.risk:
                endpoint = replace(endpoint, risk=each.risk, risk_reason=f"set {origin}")
            if each and each.paging is not None:
                paging = each.paging
        return with_inputs(endpoint, self.services[endpoint.operation.service], paging, self.pins)

    def skipped(self, plan: Plan) -> tuple[Skipped, ...]:
        reached = {(step.service, step.operation) for tool in plan.tools for step in tool.steps}
        skipped = [
            Skipped(*place, self._reasons.get(each.id) or "excluded in acigen.yaml")
            for each in self._all
            if (place := (each.operation.service, each.operation.key)) not in reached
        ]
        skipped += [
            Skipped(api.service, each.key, each.diagnostic.code.replace("-", " "), defect=True)
            for api in self._apis
            for each in api.defective
        ]
        return tuple(sorted(skipped, key=lambda each: (each.service, each.operation)))

    def _study(self, api: Api) -> list[Endpoint]:
        routes = {path: route_of(path) for path in {each.path for each in api.operations}}
        tree = Tree((routes[each.path] for each in api.operations), api.title)
        written = {each.path for each in api.operations if each.method != "GET"}
        pasted = pasted_summaries(api.operations, routes)
        return [
            self._endpoint(each, routes[each.path], tree, each.path in written, each in pasted)
            for each in api.operations
        ]

    def _endpoint(
        self, operation: Operation, route: Route, tree: Tree, has_writer: bool, is_pasted: bool
    ) -> Endpoint:
        request, config = fields_of(operation), tool_config(operation)
        answer = answer_of(operation, self.services[operation.service].envelope)
        readings = read_operation(operation, route, tree, answer.schema, is_pasted)
        effect = effect_of(operation, route, readings, request.fields, has_writer)
        phrase, origin = phrase_of(Witnesses(operation, route, tree, readings, effect))
        risk, reason = judge(operation, route, readings, phrase, effect)
        risk = config and config.risk or risk
        return Endpoint(
            operation, route, tree, request, answer, readings, phrase, origin, risk, reason, config
        )
