# The queue and a ticket. What the user is told is in ../handover.yml.
en:
  title: Tickets
  hint: People who asked for a person. A ticket that nobody claims within {minutes} minutes goes back to the bot.
  mine: Yours
  queue: Waiting
  theirs: With colleagues
  closed_lately: Closed lately
  nobody: Nobody is waiting
  nobody_hint: While you have any console page open, users can ask for a person. They appear here by themselves.
  ticket: "Ticket #{id}"
  question: Question
  no_question: No question yet
  no_car: Not named
  channel: Channel
  channel_web: Website
  channel_telegram: Telegram
  speaks_en: English
  speaks_zh: Chinese
  state: State
  since: Waited
  ended: Closed
  opened: Opened
  just_now: under a minute
  minutes: "{count} min"
  your_turn: Waiting for your reply
  their_turn: Replied
  state_waiting: Waiting
  state_claimed: With {agent}
  state_returned: Handed back by {agent}
  state_cancelled: Ended by the user
  state_unclaimed: Nobody claimed it
  state_dropped: "{agent} stopped answering"
  state_idle: Went quiet
  claim: Claim
  release: Pass to a colleague
  hand_back: Hand back to the bot
  released: The ticket is back in the queue.
  handed_back: The user is back with the bot.
  transcript: Conversation
  about: About this ticket
  from_user: User
  from_bot: Bot
  from_agent: Staff
  delivery_pending: Sending…
  delivery_failed: May not have arrived
  your_reply: Your reply
  reply_hint_en: Reply in English. Enter sends, and Shift+Enter breaks the line.
  reply_hint_zh: Reply in Chinese. Enter sends, and Shift+Enter breaks the line.
  send: Send
  suggest: Suggest a reply
  suggest_nothing: There is nothing to suggest yet. Ask what the car is doing.
  suggest_buying: This reads like a buyer's question. Choose “Look it up” to see what owners say.
  suggest_failed: No reply could be suggested. Try again.
  look_up: Look it up
  shown: Solutions already shown
  none_shown: The bot has shown none.
  unsent: The reply may not have been sent. Send it again, and it will arrive only once.
  refused_closed: This ticket has closed.
  refused_taken: A colleague claimed this ticket first.
  refused_not_yours: This ticket is not yours.
  refused_blank: Write a reply first.
  refused_too_long: A reply may have {count} characters.
zh:
  title: 人工工单
  hint: 要求转人工的用户。{minutes} 分钟内没人接入的工单会交还给机器人。
  mine: 我的工单
  queue: 等待接入
  theirs: 同事接待中
  closed_lately: 最近结束
  nobody: 没有人在等
  nobody_hint: 只要你开着工作台的任一页面，用户就可以转人工，工单会自动出现在这里。
  ticket: "工单 #{id}"
  question: 问题
  no_question: 还没有提问
  no_car: 未提及
  channel: 渠道
  channel_web: 网站
  channel_telegram: Telegram
  speaks_en: 英文
  speaks_zh: 中文
  state: 状态
  since: 已过
  ended: 结束时间
  opened: 创建时间
  just_now: 不到 1 分钟
  minutes: "{count} 分钟"
  your_turn: 等你回复
  their_turn: 已回复
  state_waiting: 等待接入
  state_claimed: "{agent} 接待中"
  state_returned: "{agent} 已交还机器人"
  state_cancelled: 用户已结束
  state_unclaimed: 无人接入
  state_dropped: "{agent} 未再回复"
  state_idle: 长时间无消息
  claim: 接入
  release: 转给同事
  hand_back: 交还机器人
  released: 工单已放回队列。
  handed_back: 已交还给机器人。
  transcript: 对话记录
  about: 工单信息
  from_user: 用户
  from_bot: 机器人
  from_agent: 客服
  delivery_pending: 正在发送…
  delivery_failed: 可能未送达
  your_reply: 你的回复
  reply_hint_en: 请用英文回复。Enter 发送，Shift+Enter 换行。
  reply_hint_zh: 请用中文回复。Enter 发送，Shift+Enter 换行。
  send: 发送
  suggest: 填入建议回复
  suggest_nothing: 暂时没有可建议的回复，请先问问车子的具体情况。
  suggest_buying: 这像是一个选车的问题。点“查询这个问题”看看车主怎么说。
  suggest_failed: 没能生成建议回复，请再试一次。
  look_up: 查询这个问题
  shown: 已给出的方案
  none_shown: 机器人还没有给出方案。
  unsent: 回复可能没有发出。请再发一次，对方只会收到一条。
  refused_closed: 这个工单已经结束。
  refused_taken: 同事已经先接入了这个工单。
  refused_not_yours: 这个工单不是你接入的。
  refused_blank: 请先输入回复。
  refused_too_long: 回复不能超过 {count} 字。
