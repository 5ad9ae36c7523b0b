"""What kind of thing a tool does, and what kind a request asks for."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from ..plan import Step, Tool

Action = Literal["get", "list", "create", "update", "delete", "act"]

_VERBS: dict[Action, str] = {
    "get": "get fetch retrieve read view show see display describe inspect check download look"
    " know lookup compare count 获取 查看 详情 读取 看看 看下 下载 查一 查下",
    "list": "list search find query browse enumerate filter 查询 搜索 检索 列表 列出 查找 分页",
    "create": "create add new make insert post register generate issue open file put setup spin"
    " provision submit upload invite schedule book record write save start build attach draft"
    " 创建 新增 新建 添加 生成 下单 注册 上传",
    "update": "update edit modify change patch set replace rename amend alter adjust correct fix"
    " move switch mark configure increase decrease raise lower extend bump reassign close reopen"
    " 更新 修改 编辑 设置 调整 变更 更改 改成 改为",
    "delete": "delete remove destroy erase drop rm del purge wipe discard revoke uninstall kick"
    " rid tear clear unassign dismiss cancel 删除 删掉 移除 清空 清除 注销 销毁 去掉 取消",
    "act": "send run trigger merge approve reject enable disable stop restart pause resume publish"
    " pay charge refund transfer restore archive lock unlock block unblock assign copy duplicate"
    " turn let grant give reset deploy sync follow unfollow subscribe unsubscribe share accept"
    " decline void 发送 执行 运行 重启 触发 启用 禁用 停止 退款 支付 发布 提交 合并",
}
ACTION_OF: dict[str, Action] = {
    verb: action for action, verbs in _VERBS.items() for verb in verbs.split()
}
# These say nothing but their action, so they are not compared as words.
PLAIN_VERBS = frozenset(
    "get fetch retrieve show see return returns list lists search find create creates new make add"
    " update updates edit modify change delete deletes remove gets retrieves"
    " 获取 查看 查询 列表 列出 创建 新增 新建 添加 更新 修改 编辑 删除".split()
)

_POLITE = re.compile(
    r"(?:please|just|now|also|then|(?:can|could|would|will) (?:you|we)|how (?:do|can) (?:i|we)"
    r"|how to|(?:i|we) (?:need|want|have|would like|d like) to|let s|help me|go ahead and) "
)
_ASKING = re.compile(
    r"(?:(?:on|in|at|to|for|from) )?(?:what|which|who|whose|when|where|why|how|is|are|was|were|do|does|did|has|have|am|any"
    r"|can|(?:give|tell) (?:me|us)|pull up)\b|.*(?:哪些|多少|什么|是否|有没|哪个|哪里|怎么)"
)
_PLURAL = re.compile(r"[^su]s$")
_UNDOING = re.compile(
    r"stop (?:\w+ from )?\w+ing\b|(?:i|we) (?:don t|do not) want|(?:take|throw) .*\b(?:out|off|away|down)\b|.*\bno longer\b"
)

_READS: tuple[Action, ...] = ("get", "list")
_WRITES: tuple[Action, ...] = ("create", "update", "delete", "act")
# How well a tool's action serves the one that was asked for. What is not listed does not.
_FIT: dict[Action, dict[Action, float]] = {
    "get": {"get": 1, "list": 0.9},
    "list": {"list": 1, "get": 0.7},
    "create": {"create": 1, "act": 0.7, "update": 0.6},
    "update": {"update": 1, "act": 0.7, "create": 0.5, "delete": 0.2},
    "delete": {"delete": 1, "act": 0.6, "update": 0.4},
    "act": {"act": 1, "update": 0.9, "create": 0.9, "delete": 0.6},
}
_QUESTION: dict[Action, float] = dict.fromkeys(_READS, 1)
_KEYWORDS: dict[Action, float] = dict.fromkeys(_READS, 0.8) | dict.fromkeys(_WRITES, 0.5)
_COMMAND: dict[Action, float] = dict.fromkeys(_READS, 0.4) | dict.fromkeys(_WRITES, 0.8)
_ARTICLES = frozenset(
    "a an the this that these those my our their his her its it him them me".split()
)
_DETAILS = frozenset({"detail", "details", "info", "information"})
_PREPOSITIONS = frozenset("about by for from of per with".split())


def action_of(tool: Tool, step: Step) -> Action:
    if not tool.writes:
        return "list" if step.paging or tool.name.startswith("search_") and not step.part else "get"
    if step.method == "DELETE":
        return "delete"
    verb = tool.name.partition("_")[0]
    if verb in PLAIN_VERBS and ACTION_OF.get(verb) in _WRITES:
        return ACTION_OF[verb]
    return "update" if verb in ("set", "replace") or step.method == "PATCH" else "act"


def wanted_actions(clauses: Sequence[Sequence[str]]) -> dict[Action, float]:
    """How well each action would answer a request, from 0 to 1."""
    found = list(filter(None, map(_asked_in, clauses)))
    if found:
        return {action: max(fit.get(action, 0) for fit in found) for action in _VERBS}
    spoken = [word for clause in clauses for word in clause]
    if any(map(_has_object, clauses)):  # it opens with a verb that is not known
        return _COMMAND
    if _DETAILS.intersection(spoken) and not ACTION_OF.keys() & spoken:
        return _FIT["get"]
    # Keywords may have their verb anywhere, as may Chinese.
    verbs = [word for word in spoken if word in ACTION_OF]
    verb = next((each for each in verbs if each in PLAIN_VERBS or not each.isascii()), "")
    return _FIT[ACTION_OF[verb]] if verb else _KEYWORDS


def _asked_in(clause: Sequence[str]) -> dict[Action, float]:
    """Empty unless the clause is plainly a question or a command."""
    text = " ".join(clause)
    while opening := _POLITE.match(text):
        text = text[opening.end() :]
    said = text.split(" ")
    verb = said[0]
    if _ASKING.match(text):
        return _QUESTION
    if _UNDOING.match(text) or text.startswith("get rid"):
        return _FIT["delete"]
    # Before a noun, as in "issue comments", a word that is also a noun proves nothing.
    if verb in ACTION_OF and (verb in PLAIN_VERBS or _has_object(said)):
        return _FIT[ACTION_OF[verb]]
    return {}


def _has_object(clause: Sequence[str]) -> bool:
    """True of "ship the order", but not of "notes on the order" or "status of the order"."""
    if not clause or _PLURAL.search(clause[0]):
        return False
    opening = takewhile(lambda word: word not in _PREPOSITIONS, clause[1:])
    return not _ARTICLES.isdisjoint(opening)
