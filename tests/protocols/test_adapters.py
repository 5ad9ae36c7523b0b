"""Each framework with its own test model."""

import pytest
from cattery import PNG, SCRIPT, TEXT, cat_tools, check_script, fields, operation, writes

from support import make_tools, spec

pytestmark = pytest.mark.anyio


async def run_pydantic_ai(tools, script, pause, decide):
    from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
    from pydantic_ai.models.function import FunctionModel

    from acigen.runtime.adapters.pydantic_ai import as_toolset

    parts = iter([*(ToolCallPart(*call) for call in script), TextPart("Done.")])

    def model(messages, info):
        assert tools.instructions() in info.instructions
        return ModelResponse([next(parts)])

    agent = Agent(
        FunctionModel(model),
        toolsets=[as_toolset(tools, pause=pause)],
        output_type=[str, DeferredToolRequests],
    )
    run = await agent.run("Go.")
    while isinstance(run.output, DeferredToolRequests):
        waiting = run.output.metadata
        answers = {id: decide(request["preview"]) for id, request in waiting.items()}
        run = await agent.run(
            message_history=run.all_messages(),
            deferred_tool_results=DeferredToolResults(approvals=answers),
        )
    sent = (part for message in run.all_messages() for part in message.parts)
    return [part.content for part in sent if isinstance(part, ToolReturnPart)]


async def run_langchain(tools, script, pause, decide, synchronous=False):
    from langchain.agents import create_agent
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.types import Command

    from acigen.runtime.adapters.langchain import as_tools

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **options):
            return self

    calls = ({"id": f"c{n}", "name": name, "args": args} for n, (name, args) in enumerate(script))
    messages = [*(AIMessage("", tool_calls=[call]) for call in calls), AIMessage("Done.")]
    agent = create_agent(
        Model(messages=iter(messages)), as_tools(tools, pause=pause), checkpointer=InMemorySaver()
    )
    given, config = {"messages": ["Go."]}, {"configurable": {"thread_id": "1"}}
    while True:
        state = agent.invoke(given, config) if synchronous else await agent.ainvoke(given, config)
        if "__interrupt__" not in state:
            return [message.content for message in state["messages"] if message.type == "tool"]
        request = state["__interrupt__"][0].value
        given = Command(resume=request["digest"] if decide(request["preview"]) else "no")


async def run_langchain_synchronously(*arguments):
    return await run_langchain(*arguments, synchronous=True)


async def run_openai_agents(tools, script, pause, decide):
    from agents import Agent, RunConfig, Runner
    from agents.testing import ScriptedModel, assistant_message, function_call

    from acigen.runtime.adapters.openai_agents import as_tools

    steps = [[function_call(*call, call_id=f"c{n}")] for n, call in enumerate(script)]
    model = ScriptedModel([*steps, [assistant_message("Done.")]])
    agent = Agent("test", model=model, tools=as_tools(tools, pause=pause))
    config = RunConfig(tracing_disabled=True)
    run = await Runner.run(agent, "Go.", run_config=config)
    while run.interruptions:
        state = run.to_state()
        for item in run.interruptions:
            preview = tools.needs_approval(item.name, item.arguments).text
            (state.approve if decide(preview) else state.reject)(item)
        run = await Runner.run(agent, state, run_config=config)
    items = run.to_input_list()
    return [item["output"] for item in items if item.get("type") == "function_call_output"]


@pytest.fixture(
    params=[run_pydantic_ai, run_langchain, run_langchain_synchronously, run_openai_agents]
)
def run(request):
    return request.param


async def test_search_error_recovery_and_approval(run, recorder):
    previews = []

    def approve(preview):
        assert writes(recorder) == []
        previews.append(preview)
        return True

    check_script(await run(cat_tools(recorder, tiered=True), SCRIPT, True, approve), recorder)
    assert len(previews) == 1 and "Tom" in previews[0]


async def test_a_declined_write_is_not_sent(run, recorder):
    texts = await run(cat_tools(recorder, tiered=True), SCRIPT[-1:], True, lambda preview: False)
    assert len(texts) == 1 and recorder.requests == []


async def test_without_pause_the_tool_sets_own_rules_decide(run, recorder):
    [refusal] = await run(cat_tools(recorder, tiered=True), SCRIPT[-1:], False, None)
    assert "approval_required" in refusal and recorder.requests == []
    await run(cat_tools(recorder, tiered=True, approver=lambda _: True), SCRIPT[-1:], False, None)
    assert len(writes(recorder)) == 1


async def test_repeated_errors_do_not_end_the_run(run, recorder):
    texts = await run(cat_tools(recorder), [("get_cat", {"cat_id": "gone"})] * 5, False, None)
    assert ["not_found" in text for text in texts] == [True] * 5


async def test_arguments_that_frameworks_trip_over_reach_the_backend(run, recorder):
    body = fields(config=TEXT, run_manager=TEXT, ctx=TEXT, labels={"type": "object"})
    paths = {"/jobs": {"post": operation("createJob", "Create a job.", body=body)}}
    tools = make_tools(spec(paths), base_url=recorder.url, allow="L5")
    given = {"config": "a", "run_manager": "b", "ctx": "c", "labels": {"d": 1}}
    script = [("create_job", given | {"dry_run": False}), ("create_job", {"self": "e"})]
    _, refusal = await run(tools, script, False, None)
    assert recorder.last.json == given
    assert "invalid_params" in refusal


async def test_an_image_reaches_the_model(run, recorder):
    [(_, image)] = await run(cat_tools(recorder), [("get_poster", {})], False, None)
    assert getattr(image, "data", None) == PNG or "iVBORw0KGgo" in str(image)


@pytest.mark.parametrize("synchronous", [True, False])
async def test_resuming_a_node_repeats_none_of_its_writes(synchronous, recorder):
    from langchain_core.messages import AIMessage
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode
    from langgraph.types import Command

    from acigen.runtime.adapters.langchain import as_tools

    node = ToolNode(as_tools(cat_tools(recorder, allow="L3"), pause=True))
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools")
    graph = graph.compile(checkpointer=InMemorySaver())
    calls = [
        {"id": "1", "name": "create_cat", "args": {"name": "Tom", "dry_run": False}},
        {"id": "2", "name": "delete_cat", "args": {"cat_id": "c1", "dry_run": False}},
    ]

    async def invoke(*arguments):
        return graph.invoke(*arguments) if synchronous else await graph.ainvoke(*arguments)

    for thread in "ab":
        given = {"messages": [AIMessage("", tool_calls=calls)]}
        config = {"configurable": {"thread_id": thread}}
        [pause] = (await invoke(given, config))["__interrupt__"]
        state = await invoke(Command(resume=pause.value["digest"]), config)
        created, deleted = state["messages"][1:]
        assert "Felix" in created.content or "outcome_unknown" in created.content  # still in flight
        assert deleted.status == "success"
    recorded = [request.method for request in writes(recorder)]
    assert recorded.count("DELETE") == 2 and recorded.count("POST") <= 2
