# The words of the widget and of the page at /. The bot's own lines are in en.yml and zh.yml.
# To change one, put it under the same language and name in HOME/wording/widget.yml.

en:
  language_name: English
  title: Ask the forum
  subtitle: Fixes that owners found
  close: Close
  new_chat: New conversation
  ends_ticket: This ends your chat with our staff.
  drops_unsent: Messages that are not sent yet will be deleted.
  new_chat_question: Start a new conversation?
  confirm_new_chat: End and start anew
  keep_chat: Stay here
  conversation: Conversation
  question: Your question
  placeholder: Your car, and what it is doing
  placeholder_with_car: What is your {car} doing?
  placeholder_with_staff: Write to the staff
  send: Send
  you: "You:"
  agent: Forum staff
  examples: Try asking
  typing: Reading the forum…
  sending: Sending…
  unsent: Not sent yet. Will keep trying.
  discard: Delete
  waiting: Waiting for our staff
  claimed: You are talking to our staff
  news: New message
  did_it_help: Did this help?
  chart: "{label}: from {from} in the week of {first} to {to} in that of {last}"
  peak: peak {share}
  source: Source
  new_tab: opens in a new tab
  read_here: Read here
  copy: Copy
  copied: Copied
  retry: Try again
  offline: I could not be reached. Check your connection and try again.
  unavailable: Sorry, I cannot answer just now. Please try again in a moment.
  too_many: That was a lot of messages at once. Please wait a moment.
  too_long: That message is too long. Please keep it within {limit} characters.

  page_title: Ask once. Get the fixes that owners agree on.
  page_text: >-
    Carlore reads a car forum and answers with the causes that its members found:
    counted, quoted, and linked to their threads.
  page_embed: Put it on your site
  page_origins: Then name your site in CARLORE_ALLOWED_ORIGINS.
  page_api: API reference

zh:
  language_name: 中文
  title: 问问车友
  subtitle: 车主们找到的解决办法
  close: 关闭
  new_chat: 新对话
  ends_ticket: 这会结束你和人工客服的对话。
  drops_unsent: 还没发出的消息会被删除。
  new_chat_question: 要开始新对话吗？
  confirm_new_chat: 结束并重新开始
  keep_chat: 留在这里
  conversation: 对话
  question: 你的问题
  placeholder: 什么车，什么毛病？
  placeholder_with_car: 你的{car}怎么了？
  placeholder_with_staff: 给客服发消息
  send: 发送
  you: 你：
  agent: 论坛客服
  examples: 试试这样问
  typing: 正在翻帖子…
  sending: 正在发送…
  unsent: 尚未发出，会自动重试
  discard: 删除
  waiting: 正在等待人工客服
  claimed: 人工客服正在为你服务
  news: 有新消息
  did_it_help: 这个回答有用吗？
  chart: "{label}：占比从 {first} 当周的 {from} 到 {last} 当周的 {to}"
  peak: 最高 {share}
  source: 来源
  new_tab: 在新标签页打开
  read_here: 在这里看
  copy: 复制
  copied: 已复制
  retry: 重试
  offline: 没连上，请检查网络后重试。
  unavailable: 抱歉，现在暂时答不了，请稍后再试。
  too_many: 消息发得太快了，请稍等一下。
  too_long: 消息太长了，请控制在 {limit} 字以内。

  page_title: 问一句，看车友公认的解决办法。
  page_text: Carlore 读完整个汽车论坛，告诉你车友们查出的原因：有帖数，有原话，有出处。
  page_embed: 放到你的网站上
  page_origins: 再把网站地址写进 CARLORE_ALLOWED_ORIGINS。
  page_api: API 文档
