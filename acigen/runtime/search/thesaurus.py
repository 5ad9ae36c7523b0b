"""Words that people use for what APIs call otherwise. None is particular to one API.

Entries are separated by semicolons or lines. `a, b` stand for each other. In `a, b > c, d`, a
request that says a or b may mean c or d, but not the other way round.
"""

from collections import defaultdict
from functools import cache

from .terms import Terms, terms

SAME = 0.8  # what a synonym counts for, next to the word itself
RELATED = 0.6

_VERBS = """
abort, cancel, call off, void; accept, approve, confirm; reject, decline, deny, turn down
activate, enable, turn on, switch on; deactivate, disable, turn off, switch off, suspend
begin, start, kick off, launch, initiate, init; end, stop, halt, terminate, shut down, kill
finish, complete, done, close, finalize, resolve; pause, suspend, freeze, hold
resume, unpause, continue, reactivate, reopen; restart, reboot; retry, rerun, try again, run again
run, execute, exec, trigger, invoke, dispatch, fire, kick off; send, post, deliver
restore, recover, undelete, unarchive, bring back, get back; revert, rollback, roll back, undo
go back > rollback, revert, restore, previous; copy, duplicate, clone; move, transfer, migrate
hand over, give away > transfer; attach, connect, link, associate, bind
detach, disconnect, unlink, disassociate; upload, attach, import, push; download, export, pull
verify, validate, check, test; calculate, compute, estimate, preview; compare, diff, difference
combine, squash > merge; follow, subscribe, watch; unfollow, unsubscribe, unwatch, mute
ban, block, blacklist, blocklist, restrict; allow, permit, whitelist, allowlist, grant, authorize
kick, expel, throw out, take out, take off, take away > remove, revoke; revoke, invalidate, expire
clean up, clear, purge, prune, flush, wipe, free up; rotate, regenerate, reset, renew, refresh
log in, sign in, login, signin, authenticate; log out, sign out, logout, signout
log in, sign in, login, log out, sign out > auth, session; sign up, register, enroll, signup
invite, invitation; onboard, hire > invite, user, member; publish, release, ship, deploy
tell, announce, say, said, write, ping, dm > message, send, chat; reply, respond, answer
notify, warn, inform, hear > notification, alert, subscribe; silence, mute, snooze
resize, scale, grow, shrink; bump, increase, raise, increment; lower, reduce, decrease
upgrade, downgrade, switch > update; rename > name, title; search, find, look up, look for, lookup
suggest, recommend, recommendation, suggestion; like, favorite, favourite, star, bookmark, save
protect, protection, lock; hide > archive, visibility; sync, synchronize, mirror, refresh
book, reserve, booking, reservation, appointment; postpone, reschedule, later > schedule
pay, payment, charge; buy, purchase, order, checkout; sell, sale > order, product, payment
reimburse, money back, pay back, give back > refund; withdraw, cash out > payout, transfer
assign, assignee, allocate, delegate; contribute, contributor; join > member, add
prove, identity, kyc > verification, identity; leave, quit, exit; upsert > create, update
copy, clone > fork; fork > copy; bring, pull in, import > import, migrate; make, turn into > convert
catch up, behind, up to date > sync, merge, update; read only > archive, lock; unlock, unfreeze
answer, acknowledge, ack; escalate > priority, incident; dismiss, ignore, snooze; forward, redirect
track, trace, monitor, tracking; record, log, report; scan, analyze, analyse, analysis, inspect
encrypt, seal; decrypt, unseal; install, set up, setup, provision; enrol, enroll, enrollment
fulfill, fulfil, ship, dispatch; top up, recharge, fund, deposit; capture, collect, settle
waive, forgive, write off > void, credit, uncollectible; predict, forecast, inference; train, tune
render, convert, format; sort, reorder, arrange; share > link, permission, collaborator
"""

_NOUNS = """
user, person, people, account; someone, somebody, everyone, who, whom > user, member
member, membership, participant, collaborator; belong, teammate, colleague > member, user
employee, staff, worker, team member; attendee, participant, guest; attend > participant
customer, client, buyer, shopper; subscriber > customer, subscription; contact, lead
vendor, supplier, seller, merchant; admin, administrator, owner; author, creator
organization, organisation, org, company, enterprise, tenant, workspace; team, group
me, my, mine, myself > me, authenticated, current; profile, bio; avatar, photo, picture, image, icon
permission, access, right, privilege, role, scope; credential, token, key, secret, password
password > auth; 2fa, mfa, two factor; cert, certificate, tls, ssl
vulnerability, advisory, cve, security; leak > secret; policy, rule, restriction
setting, config, configuration, preference, prefs, option; property, attribute, field, metadata
env, environment; var, variable; param, parameter; info, information, detail; choice > option
label, tag; category, topic, genre; status, state, progress; type, kind; name, title
comment, note, remark; message, chat, dm; channel, conversation, room; thread, reply
mail, email; inbox > message, notification; text, sms; phone, telephone; alert, alarm, notification
emoji, reaction, react, thumbs up; vote, poll, survey; review, rating, feedback
ticket, issue, bug, case, problem, incident; task, todo, to do, card; objective, goal, target
deadline, due; milestone, sprint, iteration; column, section, lane; board, project
depend, dependency, blocker, blocking, prerequisite; child, sub, nested; timer, stopwatch
hour, spent, timesheet > time; meeting, event, call; agenda, calendar, schedule
slot, free, busy > availability; online, away, presence; recurring, cron, periodic, schedule
file, document, doc, attachment, asset; folder, directory, dir; content, body
trash, recycle bin, bin; archive, zip, tarball; link, url, permalink; page, site, website
version, revision, release; history, log, activity, event, timeline, audit; output > log
happen > event, activity, history; repo, repository; pr, pull request, merge request
ci, pipeline, build, workflow, job; ci > check, status; pass, fail, green, broken > status
hook, webhook, callback; app, application, integration; plugin, extension, addon; bot > app
package, library, dependency; ref, reference; branch, tag > ref; sha, hash > commit
server, instance, machine, vm, host, node, virtual machine; db, database; k8s, kubernetes
disk, volume, storage, drive; space > disk, storage, usage; backup, snapshot; cpu, processor
ram, memory; dns, domain, hostname; vpc, private network; region, zone, data center, datacenter
ip, address; port > firewall, rule; alive, healthy, health, ping, uptime, heartbeat
stats, statistics, metric, analytics, insight, usage; report, summary, overview
traffic, visitor, visit, view; popular, top, most; count, total, how many
quota, limit, rate limit, allowance; throttle > rate limit; error, failure, exception
latest, newest, recent, last, lately; upcoming, next, future, coming up; previous, past, earlier
current, now; unused, stale > prune; batch, bulk, several, multiple; public, private > visibility
bill, invoice, billing; receipt > charge, invoice, payment; unpaid, overdue > invoice, open
owe, money, fund, how much > balance, amount; price, cost, pricing, rate, fee
plan, tier, subscription; monthly, yearly, annual, recurring > subscription, price
discount, coupon, promo, promotion, voucher; percent off > coupon, discount
chargeback, dispute; fraud, suspicious > risk, dispute; proof, evidence; tax, vat
payout, settlement, deposit; card, payment method; wage, salary, payroll, compensation
product, item, sku, goods; stock, inventory; cart, basket; quote, estimate, offer
shipment, shipping, delivery, parcel, package; store, shop, location; country, market, region
song, track, music; band, singer, artist; movie, film; actor, cast; video, recording, clip
changelog, release note; readme, documentation, docs, wiki; code, source; written in > language
snippet, paste; ignore, exclude, exclusion; main, master, default; parent, upstream, original
referrer, referral, source; click, open rate > statistics; campaign, newsletter; audience, segment
mailing list > list, audience, subscriber; bounce, spam, unsubscribe > suppression; ad, advert
deal, opportunity; prospect, lead; candidate, applicant; job, position, vacancy; manager, boss
vacation, holiday, time off, leave, pto, absence; department, division, unit; shift, rota, roster
student, learner, pupil; teacher, instructor; course, class, lesson; grade, score, mark
doctor, practitioner, provider; drug, medication, prescription; trip, journey, itinerary, ride
hotel, accommodation, property; car, vehicle; place, location, address; near, nearby > location
latitude, longitude, coordinate, gps; weather, forecast; device, sensor, hardware, equipment
laptop, computer, phone > device; expense, spend, spending, cost; revenue, income, earning
transaction, ledger, journal; currency, exchange rate, fx; bank, iban > bank account; wallet, balance
loan, credit; installment, instalment > schedule, plan; trial > subscription; contract, agreement
self service, portal, dashboard, console; chart, graph, panel; table, sheet, spreadsheet; row, record
article, post, blog, story; feed, stream, timeline; caption, subtitle, transcript; podcast > show
cover, thumbnail, poster, artwork, logo > image; audio, sound, voice; loud, quiet > volume
bucket, container; blob, object; queue, backlog; function, lambda; runner, agent, worker
cdn, cache; proxy, gateway; sso, saml, single sign on; login, username, handle; sandbox, test mode
size, capacity; big, large, small > size; slow, fast, latency > performance; outage, downtime > incident
similar, related, alike; language, locale, translation; sign, signature; template, boilerplate
"""

_CHINESE = """
用户, 账号, 账户, user, account; 客户, 顾客, customer; 会员, 成员, member; 员工, employee
部门, department; 组织, 公司, 企业, organization; 团队, team; 分组, 群组, group; 角色, role
权限, permission; 密码, password; 令牌, token; 密钥, key, secret; 登录, login; 退出, logout
订单, order; 下单 > 订单, order; 商品, 产品, product; 库存, inventory, stock; 价格, price
支付, 付款, payment, pay; 退款, 退钱, refund; 发票, 账单, invoice; 余额, balance
优惠券, 折扣, coupon; 订阅, subscription; 物流, 快递, 发货, 配送, shipment; 地址, address
购物车, cart; 积分, points; 交易, transaction; 转账, 转移, transfer; 合同, contract
消息, message; 通知, notification; 邮件, 邮箱, email; 短信, sms; 手机, 电话, phone
评论, comment; 评价, 评审, 审核, review; 标签, label, tag; 分类, category; 频道, channel
文件, file; 文件夹, 目录, folder; 图片, 照片, 镜像, image; 附件, attachment; 链接, link
项目, project; 任务, task; 工单, 问题, issue, ticket; 会议, meeting; 日历, calendar
仓库, repository, warehouse; 分支, branch; 提交, commit, submit; 合并, merge; 版本, version
发布, release, publish; 部署, deploy; 日志, log; 指标, 监控, metric; 告警, 报警, alert
服务器, server; 数据库, database; 集群, cluster; 容器, container; 域名, domain; 设备, device
配置, 设置, setting, config; 状态, status; 统计, 报表, statistics, report; 记录, 历史, history
上传, upload; 下载, download; 导出, export; 导入, import; 发送, send; 复制, copy; 邀请, invite
取消, 撤销, 作废, cancel; 关闭, close; 启用, 开启, enable; 禁用, 停用, disable; 恢复, restore
启动, start; 停止, stop; 重启, restart; 执行, 运行, run; 重置, reset; 批准, 审批, approve
"""


@cache
def thesaurus() -> dict[Terms, dict[Terms, float]]:
    """For each word or phrase, what it may stand for, and how surely."""
    found: defaultdict[Terms, dict[Terms, float]] = defaultdict(dict)
    for entry in f"{_VERBS}{_NOUNS}{_CHINESE}".replace("\n", ";").split(";"):
        left, one_way, right = entry.partition(">")
        weight = RELATED if one_way else SAME
        for said in map(terms, left.split(",")):
            for meant in map(terms, (right or left).split(",")):
                if meant != said:
                    found[said][meant] = max(weight, found[said].get(meant, 0))
    return dict(found)
