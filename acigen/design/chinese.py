"""The verb of a Chinese summary. Its object is left to the path."""

import re
from typing import NamedTuple

from acigen.design import verbs

_WORDS = {
    "get": "获取 查看 详情 读取",
    "search": "查询 搜索 检索 列表 查找 分页",
    "count": "统计",
    "check": "校验 检查 验证",
    "export": "导出 下载",
    "create": "创建 新增 新建 添加 生成 下单 注册",
    "update": "更新 修改 编辑 保存 设置 调整 变更 标记 同步 导入 上传 审核 审批 绑定 启用 确认"
    " 解绑 冻结 解冻 锁定 解锁 刷新 上架 领取 签到 扣减 加入 分配 恢复 开启 启动 核销 兑换 发货 置顶",
    "delete": "删除 移除 清空 清除 注销 销毁",
    "cancel": "取消 撤销 作废 关闭 停用 禁用 终止 停止 下架 驳回 拒绝 退出 重置 回滚",
    "send": "发送 推送 发布 提交",
    "run": "执行 运行 重启 触发",
    "pay": "付款 扣款 转账 充值 提现 支付",
    "refund": "退款",
    "grant": "授权 登录 重置密码",
}
_VERBS = {word: verb for verb, choices in _WORDS.items() for word in choices.split()}
# After 已 or 待, a verb describes a thing: 已取消订单 are cancelled orders.
_VERB = re.compile(f"(?<![已待未可被])(?:{'|'.join(sorted(_VERBS, key=len, reverse=True))})")
_NOUNS = ("列表", "详情", "分页")  # they say "read" only where nothing else is done to them
_RECORDS = ("记录", "历史", "日志", "方式")
_ATTRIBUTES = ("状态", "地址", "信息", "结果", "时间", "数量", "规则", "配置")
_AND = ("并", "或", "及", "和", "后")
_SENDS_CODE = re.compile(
    "^获取.{0,2}(?:短信|手机|邮箱|邮件)验证码"
)  # to get one is to have it sent
_AND_MORE = re.compile("(?<!合)并(?!发|行|且|返回|排序|分页|导出|下载|统计|查|获取)")


class Said(NamedTuple):
    verb: str
    second: str = ""  # a write that is joined to a read
    sure: bool = True


def chinese_verb(text: str) -> Said | None:
    """A read is the first or last word: 查询退款 reads, 退款 does not."""
    text = re.split(r"[，。；（(]", text)[0].removesuffix("接口").strip()
    if _SENDS_CODE.search(text):
        return Said("send")
    found = list(_VERB.finditer(text))
    writes = [each for each in found if _VERBS[each[0]] in verbs.WRITE]
    reads = [each for each in found if each not in writes]
    if not found:
        return None
    joined = next((_VERBS[each[0]] for each in writes if text[: each.start()].endswith(_AND)), "")
    if not joined and _AND_MORE.search(text):
        joined = "update"  # whatever it is, it is more than a read
    only_nouns = all(each[0] in _NOUNS for each in reads)
    if only_nouns and text.endswith("排序"):
        return Said("update")
    if found[0] in reads and not (only_nouns and found[-1] in writes):
        return Said("get" if text.endswith("详情") else _VERBS[found[0][0]], joined)
    verb, rest = _VERBS[writes[0][0]], text[writes[0].end() :]
    if reads and reads[-1].end() == len(text) and verb in verbs.MONEY | verbs.ACCESS:
        return Said(_VERBS[reads[-1][0]], joined)
    is_noun = verb != "delete" and (rest.endswith(_RECORDS) or rest in _ATTRIBUTES)
    return Said(verb, sure=found[-1] in writes and not is_noun)
