"""The subjects, in English and Chinese, that raise an operation's risk."""

import re

from acigen.design.routes import Route, noun_in
from acigen.design.words import Words, stems, words
from acigen.spec.ir import Operation


def _nouns(english: str, chinese: str) -> re.Pattern[str]:
    choices = "|".join(english.split()).replace("_", " ")
    return re.compile(rf"\b(?:{choices})\b|{'|'.join(chinese.split())}")


CREDENTIALS = _nouns(
    "secret token password passwd pwd credential apikey oauth2? certificate mfa totp otp 2fa jwt keypair"
    " (?:api|access|ssh|gpg|deploy|private|public|signing|encryption|account|auth|master)_key"
    " (?:auth|authorization|device|verification)_code security_pin",
    "密码 密钥 秘钥 令牌 凭证 证书",
)
PERMISSIONS = _nouns(
    "admin permission role acl grant privilege entitlement collaborator member membership iam"
    " authorization protection firewall ownership (?:access|security)_(?:policy|rule|control|group)",
    "权限 角色 授权",
)
MONEY = _nouns(
    "payment charge refund payout transfer invoice withdrawal deposit topup wallet"
    " balance billing bank_account credit_card credit_note donation trade payroll",
    "支付 付款 退款 转账 充值 提现 余额 扣款",
)
PRIVATE = _nouns(
    "key sas ssn passport salary payroll patient medical bank_account credit_card payment_method audit_log",
    "身份证 银行卡 工资 病历",
)
SENT = _nouns(
    "message mail sms notification dispatch command shell execution invitation", "短信 邮件 命令"
)


def subject_of(operation: Operation, route: Route, *objects: Words) -> str:
    nouns = "  ".join(" ".join(stems(each)) for each in (words(noun_in(route.segments)), *objects))
    return nouns.strip() if operation.summary.isascii() else f"{nouns} {operation.summary}"
