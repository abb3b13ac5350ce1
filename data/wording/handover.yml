# What the bot says when a user asks for a person. To change a line, put it, in both languages, in
# HOME/wording/handover.yml.

# Asking
waiting:
  en: I have asked our staff to join. They can read this chat, and you can add details meanwhile. If nobody comes within {minutes} minutes, I will tell you.
  zh: 已为你呼叫人工客服。客服能看到这段对话，等待时可以继续补充情况。{minutes} 分钟内没人接待的话，我会告诉你。
nobody_online:
  en: None of our staff is online just now. Please try again later. Meanwhile you can go on asking me.
  zh: 现在没有客服在线，请稍后再试。你可以先继续问我。
not_here:
  en: The terminal cannot hand you over to a person. Use the website's chat or Telegram for that, or go on asking me.
  zh: 终端里不能转人工，请使用网站上的对话窗口或 Telegram。你也可以继续问我。

# While the ticket is open
still_waiting:
  en: The staff will see that too. I am still waiting for someone to join.
  zh: 客服也会看到这条消息，正在等待接入。
claimed:
  en: A member of staff has joined. To leave, send “{phrase}”.
  zh: 人工客服已接入。想结束的话，发送“{phrase}”。
requeued:
  en: The member of staff had to leave. I am looking for another.
  zh: 刚才的客服离开了，正在为你转接其他客服。
paused:
  en: I keep quiet while you are with our staff. To ask me again, send “{phrase}”.
  zh: 人工服务期间我先不插话。想继续问我，发送“{phrase}”。

# How it ends
returned:
  en: The member of staff has left the chat. You can ask me again.
  zh: 人工服务已结束，你可以继续问我。
cancelled:
  en: You are back with me. Ask away.
  zh: 已回到机器人，继续问我吧。
unclaimed:
  en: Sorry, none of our staff was free. Please try again later. Meanwhile you can go on asking me.
  zh: 抱歉，客服暂时都在忙，请稍后再试。你可以先继续问我。
dropped:
  en: Sorry, the member of staff is no longer answering. Please try again later. Meanwhile you can go on asking me.
  zh: 抱歉，客服暂时无法回复，请稍后再试。你可以先继续问我。
idle:
  en: It has been quiet for a while, so the chat with our staff has ended. You can ask me again.
  zh: 有一阵子没有新消息，人工服务已结束。你可以继续问我。

# Leaving. A message must be one of these as a whole, in either language, with | between them.
leave:
  en: Back to the bot
  zh: 结束人工
leave_phrases:
  en: back to bot | talk to the bot | end chat | /cancel
  zh: 退出人工 | 取消人工 | 取消转人工 | 结束人工服务 | 转机器人 | 返回机器人 | 回到机器人
# These count only until an agent joins: after that they may be an answer to the agent.
leave_queue_phrases:
  en: cancel | stop | never mind | nevermind | forget it | back
  zh: 取消 | 算了 | 不用了 | 不等了 | 退出 | 返回
