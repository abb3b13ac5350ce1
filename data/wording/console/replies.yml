# The bot's replies on the forum. To change a line, put it in HOME/wording/console/replies.yml.
en:
  title: Replies
  intro: The bot's replies to new topics that nobody has answered. An approved one is posted in public, once.
  drafts: Drafts
  settled: Done
  no_drafts: No draft is waiting
  no_settled: Nothing has been posted or discarded
  hint: A draft appears when a new topic asks something that earlier topics clearly answer.
  confidence: "{share} likely that the first source answers it"
  approve: Post on the forum
  discard: Discard
  topic: Topic
  outcome: Outcome
  agent: Agent
  when: When
  gone: This topic has since been removed.
  state_posted: Posted
  state_queued: Sent to the forum's moderators
  state_unsure: "Not confirmed: check the topic"
  state_discarded: Discarded
  state_lapsed: No longer applies
  was_posted: Posted.
  was_queued: Sent. The forum holds it for its moderators.
  was_unsure: The forum did not confirm it. Check the topic, since it will not be sent again.
  was_lapsed: Not posted. The topic has been answered or closed, or the answer no longer holds.
  was_changed: Not posted. The topic or the draft has changed, so please read it again.
  was_taken: This draft has already been dealt with.
  was_discarded: Discarded.
zh:
  title: 论坛回帖
  intro: 机器人给还没有人回答的新帖写的回复。批准后会公开发布，每帖只回一次。
  drafts: 草稿
  settled: 已处理
  no_drafts: 没有待审的草稿
  no_settled: 还没有发布或放弃过回复
  hint: 新帖的问题在以往的帖子里有明确答案时，这里会出现草稿。
  confidence: 第一个来源能回答的把握为 {share}
  approve: 发布到论坛
  discard: 放弃
  topic: 帖子
  outcome: 结果
  agent: 客服
  when: 时间
  gone: 这个帖子已被删除。
  state_posted: 已发布
  state_queued: 已交论坛版主审核
  state_unsure: 未确认，请查看原帖
  state_discarded: 已放弃
  state_lapsed: 已失效
  was_posted: 已发布。
  was_queued: 已发送，等待论坛版主审核。
  was_unsure: 论坛没有确认。回复不会重发，请查看原帖。
  was_lapsed: 没有发布：帖子已有人回答或已关闭，或者答案不再成立。
  was_changed: 没有发布：帖子或草稿有变化，请重新查看。
  was_taken: 这份草稿已经处理过了。
  was_discarded: 已放弃。
