# The bot's Chinese lines. To change one, put it under the same name in HOME/wording/zh.yml.
# A line named NAME_one is used when {count} is 1.

# Small talk
welcome: 你好！说说你的车型和遇到的情况，我来找找车友们是怎么解决的。
help: |-
  我从论坛帖子里整理车友找到的原因和办法。说出车型和症状就行，之后可以接着说：
  • 补充情况：“只有冷车的时候”、“火花塞已经换过了”
  • 换车型：“那帕萨特呢”、“不限车型”
  • 看详情：“第二个”、“原帖”、“多少钱”
  • 翻看：“更多”、“返回”、“重新开始”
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
pinned: 客服核实的答案
only_pinned: 论坛里还没有车友聊过这个问题。
voted_helpful: 谢谢反馈，能帮上忙就好！有了结果，欢迎回论坛告诉大家。
voted_unhelpful: 抱歉没帮上忙，谢谢反馈。可以补充一些情况、换个说法，或者从下面选一项。
person_asked: 我来帮你找人工客服。

# No solution
unanswered: 有车友问过类似的问题，但我没有找到解决办法：
answers_not_stored: 有车友问过类似的问题。论坛上还有我没收录的回复，可以去原帖看看：
replies_on_forum: 论坛上另有 {count} 条回复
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
no_replies: 这个帖子还没有人回复。
no_stored_replies: 我这里没有这个帖子的回复。

# Notices
safety: 这可能关系到行车安全，请先检查再上路。
demo: 演示论坛：帖子由模型编写，不是真实车主的经历。
widened_to_brand: "{car}的相关帖子太少，已扩大到{brand}的其他车型。"
widened_to_all: "{car}的相关帖子太少，已扩大到所有车型。"
loose: 没有完全对得上的帖子，以下来自最接近的几帖。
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
back: 返回
helpful: 有用
unhelpful: 没用
person: 转人工

# The terminal
terminal_hint: 输入编号选择，按 Ctrl-D 退出。
open_demand: 查看“{label}”：{command}
sources: 原帖：

# Punctuation
sentence_joint: 。
list_joint: ，
name_joint: 、
