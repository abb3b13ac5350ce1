# The bot's Chinese lines. To change one, put it under the same name in HOME/wording/zh.yml.
# A line named NAME_one is used when {count} is 1.

# Small talk
welcome: 你好！说说你的车型和遇到的情况，我来找找车友们是怎么解决的。想买车的话，也可以让我对比车主口碑。
help: |-
  我从论坛帖子里整理车友找到的原因和办法。说出车型和症状就行，之后可以接着说：
  • 补充情况：“只有冷车的时候”、“火花塞已经换过了”
  • 换车型：“那帕萨特呢”、“不限车型”
  • 看详情：“第二个”、“原帖”、“多少钱”
  • 多了解一些：“还要检查什么”、“谁懂这个”、“最近有什么问题”、“猜你想看”
  • 买车前：“博越和荣威RX5哪个省油”、“博越怎么样”、“15万买什么车”
  • 其他：“更多”、“返回”、“重新开始”、“转人工”
examples: 可以试试这些问题：
thanked: 不客气！修好以后，欢迎回论坛告诉大家结果。
acknowledged: 好的，有问题随时问。

# Asking the user
ask_symptom: 具体是什么情况？比如有什么声音、哪里抖、亮了什么灯，在什么时候出现。
ask_car: 你的车是什么车型？
which_car: 你说的是哪一款？
name_a_car: 以上来自所有车型。告诉我你的车型，结果会更准。
or_describe: 选一个看看，或者直接说说你的情况。
car_cleared: 好的，不限车型。想问什么？
ask_first: 先说说你的车型和遇到的情况吧。

# Answers
heading: "{subject}：共 {count} 个提问"
all_cars: 所有车型
demands: 大家问得最多的是：
support: "{share}（{count} 个）"
solutions_fault: 车友在 {count} 个帖子里给出的原因和办法：
solutions_fact: 车友在 {count} 个帖子里的说法：
solutions_howto: 车友的做法：
further_solutions: 还有这些：
threads: "{count} 帖"
threads_one: 一位车友的建议
answers: "{count} 帖"
answers_one: 一位车友的说法
one_thread: 1 帖
confirmed: "{count} 位车主确认修好"
failed: "{count} 位试了没用"
not_named: 这些帖子里没有人说是{label}的原因，不过也不能就此排除。
# Added to the question when the user says that the open solution did not help.
tried_report: "{label}已经换过了"
already_tried: 你已经试过
solution_heading: "{label} · {counts}"
outcome_confirmed: 车主确认修好
outcome_failed: 试了没用
in_other_language: 英文帖

# The staff, and votes
also_known: 另外记下了：{facts}
known_tried: 试过{labels}
known_absent: 排除了{labels}
change: "{told}{effect}"
detail_added: 已补充：{words}。
detail_noted: 记下了，不过从帖子里看，这一点分不出是哪个原因。
detail_corrected: 已改为：{words}。
solution_set_aside: 先排除：{words}。
quote_set_aside: 这条先排除。
same_lead: 排第一的仍是“{label}”。
new_lead: 现在排第一的是“{label}”。
none_left: 车友提到的原因，你都试过或排除了。
remarks_where: "{label}：在什么位置"
remarks_check: "{label}：车友怎么检查"
remarks_diy: "{label}：自己动手"
remarks_severity: "{label}：严不严重"
remarks_about: "{label}：车友怎么说"
no_remarks: 在车友的相关回复里，我没找到这方面的说法。
no_solution_open: 这个问题我还没找到办法，所以答不上来。可以补充细节，或者转人工。
read_solution: 看“{label}”的帖子
fixed: 修好了就好，谢谢告诉我！欢迎到论坛说说是什么原因。
fix_recorded: 修好了就好，谢谢告诉我！已记下是“{label}”解决的。
other_fix: 如果是下面这些，请选一个：
code: "{code}：{meaning}。"
unknown_code: 我不认识 {code} 这个故障码。从开头几位看，它属于{meaning}。

pinned: 客服核实的答案
only_pinned: 论坛里还没有车友聊过这个问题。
voted_helpful: 谢谢反馈，能帮上忙就好！有了结果，欢迎回论坛告诉大家。
voted_unhelpful: 抱歉没帮上忙，谢谢反馈。可以补充一些情况、换个说法，或者从下面选一项。
person_asked: 我来帮你找人工客服。

# Check this too, and the separating question
checks: 顺便查查：
no_checks: 除了已经列出的方案，论坛里没有别的东西常和这个问题一起出现。可以再补充些细节，或者从下面选一项。
named_together: "{count} 帖同时提到"
guess: 只是推测，没有帖子同时提到
check_heading: 顺便查查：{label}
check_evidence: 各车型共有 {count} 个帖子同时提到“{label}”和“{problem}”，但它未必就是原因。比如：
check_guess: 这只是推测：没有帖子同时提到“{label}”和“{problem}”，不过两者常和同一批部件、维修项目一起被讨论。
separate_either: 几个原因还难分先后。什么时候更明显：{options}？
separate_when: 几个原因还难分先后。一般在什么时候出现：{options}？
separate_which: 几个原因还难分先后。你说的{about}更像哪一种：{options}？
points_to: 各车型的帖子里多是{solution}
cannot_separate: 那凭帖子就分不出来了。可以按上面的顺序逐个排查，或者再补充别的情况。

# Members
experts_heading: "{subject}：可以请教的车友"
expert_answered: 回答过 {count} 个这类帖子
expert_answered_any: 回答过 {count} 个帖子
expert_on_car: 其中{car} {count} 个
expert_accepted: "{count} 个被采纳"
expert_last: 最近回答于 {date}
expert_thread: 这位车友回答过的帖子
experts_hint: 我联系不到他们。到论坛发帖时可以 @ 这几位车友。
experts_demo_hint: 这几位车友和演示论坛一样是虚构的。在真实的论坛上，我只推荐你能联系到的车友。
no_experts: 这个问题，我没有找到你能联系到的车友。
for_you: 猜你想看
for_your_interests: 根据你问过的问题，这些帖子的回答比较靠谱：
for_anyone: 你还没有提过问，先看看这些回答比较靠谱的帖子：
nothing_for_you: 你问过的内容，暂时没有带回答的帖子可以推荐。
because: 你问过{labels}
has_accepted: 有采纳的回答
answer_count: "{count} 条回答"

# Rising problems
rising_heading: "{subject}：最近变多的问题"
trend_rising: 截至 {date} 的 {weeks} 周里有 {count} 位车友提问，这些问题比之前明显变多：
trend_steady: 截至 {date} 的 {weeks} 周里有 {count} 位车友提问，没有哪个问题明显变多。
trend_too_few: 提问太少，看不出趋势：截至 {date} 的 {weeks} 周里有 {count} 个，之前几个月有 {before} 个。
trend_too_few_ever: 带日期的提问太少，看不出趋势。
trend_no_dates: 这些帖子没有日期，看不出什么问题在变多。
rise: 从 {before} 升到 {now}（{count} 人）
chart_caption: 占每周提问人数的比例，{since} 至 {until}
forecast: 预测

# Buyers
review_of: "{car}的车主口碑"
compared: 车主的评价（{counts}）：
threads_on: "{car} {count} 帖"
verdicts: "{count} 帖：{sides}"
positive: 好评 {count}
negative: 差评 {count}
neutral: 中评 {count}
side_positive: 好评
side_negative: 差评
side_neutral: 中评
too_few_verdicts: 帖子太少（{count} 帖），不下结论
leader: "{car}的好评更多"
no_leader: 看不出明显差别
one_sided: 帖子不够，比不了
likes: 车主满意的：
dislikes: 车主不满意的：
mixed: 看法不一的：
opinions_only: 以上是车友的个人感受，不是实测数据。
opinions_sampled: 以上是车友的个人感受，不是实测数据。相关帖子很多，这里只统计了其中一部分。
cannot_compare: 车主的评价太少，没法公平地比较（{counts}）。同一个方面，每款车至少要有 {fewest} 帖。
cannot_review: 车主的评价太少，不好下结论（{counts}）。同一个方面至少要有 {fewest} 帖。
little_said: 个别车友对{car}的说法：
picks_heading: 车友推荐的车
picks: 在 {count} 个需求相近的帖子里，车友推荐了：
picks_loose: 这个预算的帖子太少，部分帖子没有写预算。
picks_hint: 现在的价格可能已经变了。说说预算或车身类型，可以再缩小范围。
recommended: "{count} 帖推荐"
warned: "{count} 帖不建议"
cannot_recommend: 没有找到车友按这个需求推荐车的帖子。可以换个预算或车身类型，或者说两款车让我对比。
no_car_prices: 我不知道现在的车价。可以问“性价比呢”，看看车主觉得值不值。
used: 二手
# How a buyer's follow-up is written down, and how a lone sum is read as a budget.
wish_compare: "{subject}"
wish_opinion: "{subject}怎么样"
wish_recommend: 买什么车好？{subject}
budget: 预算{sum}

# No solution
unanswered: 有车友问过类似的问题，但我没有找到解决办法：
answers_not_stored: 有车友问过类似的问题。论坛上还有我没收录的回复，可以去原帖看看：
replies_on_forum: 论坛上另有 {count} 条回复
leads: 有类似问题的车友查过这些，只是线索，不是答案：
lead_threads: "{count} 个类似问题的帖子提到"
only_a_lead: 这些帖子说的是相近的问题，不一定是你的原因。
post_it: 可以把问题发到论坛上：
nothing: 论坛里没有找到相关的帖子。可以换个说法，或者把下面的问题发到论坛上：
nothing_of_cars: 论坛里没有找到相关的帖子，我只懂车友们聊过的用车问题。如果问的是车，可以换个说法，或者把下面的问题发到论坛上：
nothing_on_car: 论坛里还没有{car}的提问。说说具体情况，我可以在其他车型里找找。
draft: |-
  【{car}】{question}
  有了解的车友吗？谢谢！
draft_fault: |-
  【{car}】{question}
  年款和里程：____
  什么时候出现：____
  已经检查或换过：____
  有车友遇到过吗？最后是怎么解决的？
draft_no_car: 车型

# Prices and safety
prices_heading: "{labels}：车友说的价格"
prices_vary: 价格因时间、地区和配件而不同，仅供参考。
no_prices: 这些帖子里没有人提到价格。
price_needs_solution: 先说说是什么问题，找到方案后我再查车友花了多少钱。
undated: 日期不详
cannot_judge: 能不能继续开，光凭论坛帖子判断不了，别人的车没事也不代表你的没事。请让修理厂检查后再决定。
stop_signs: 如果刹车或转向异常、水温过高、闻到汽油味或亮了红色警告灯，请安全停车并呼叫救援。

# Threads
by_asker: 楼主
by_member: 车友
accepted: 已采纳
solved: 该帖已解决
ending: 楼主的解决结果
ending_named: 楼主的解决结果：{labels}
no_replies: 这个帖子还没有人回复。
no_stored_replies: 我这里没有这个帖子的回复。

# Notices
stop: 请尽快安全停车并求助。停稳后熄火，所有人远离车辆和车流，不要继续行驶。请呼叫道路救援；如果起火或有人身危险，请立即报警。
safety: 这可能关系到行车安全，请先检查再上路。
early: 我还在阅读这个论坛，稍后的回答会更准确。
demo: 演示论坛：帖子由模型编写，不是真实车主的经历。
widened_to_brand: 以下参考了{car}以外、{brand}其他车型的帖子。
widened_to_all: 以下参考了{car}以外其他车型的帖子。
loose: 没有帖子回答了这个问题，最接近的是：
other_language: 中文帖子不够，部分内容来自英文帖子。
more_on_forum: 论坛上另有 {count} 条回复，这里没有收录。
expired: 这个按钮已经失效，论坛内容可能更新了。请再问一次。

# Moving about
no_more: 没有更多了。可以补充一些情况，比如什么时候出现、已经换过什么。
no_more_here: 这里没有更多了。说“返回”可以看其他内容。
no_way_back: 已经是第一屏了。可以直接问新的问题。
no_such_item: 没有这一项。请选列出的编号，或者直接提问。

# Messages that are not answered
blank: 消息是空的。说说你的车型和遇到的情况吧。
no_commands: 不用输入斜杠命令，直接说就行，比如“帮助”或“重新开始”。
too_long: 消息太长了，请缩短到 {limit} 字以内。
unavailable: 抱歉，我暂时无法回答，请稍后再试。

# Buttons
more_solutions: 更多方案
more_demands: 更多问题
more_threads: 更多帖子
read_on: 继续看
related: 大家还在问
common_problems: "{car}的常见问题"
prices: 多少钱
check_too: 顺便查查
separate: 缩小范围
look_up: 查“{words}”
experts: 谁懂这个
rising: 最近变多的问题
rising_anywhere: 看所有车型的趋势
more_aspects: 更多方面
all_aspects: 看所有方面
more_cars: 更多车型
back: 返回
helpful: 有用
unhelpful: 没用
person: 转人工

# The terminal
terminal_hint: 输入编号选择，按 Ctrl-D 退出。
open_demand: 查看“{label}”：{command}
sources: 原帖：

# Punctuation
versus: " vs "
quoted: “{words}”
either: "{others}还是{last}"
sentence_joint: 。
list_joint: ，
name_joint: 、
