en:
  title: Gaps
  hint: Questions that got no solution or a thumbs-down, grouped by meaning and ranked by how many people asked. Pin an answer, and the next person gets it.
  period: Period
  last_days: Last {count} days
  last_days_one: Last 24 hours
  all_kept: All that is kept
  asked: questions asked
  missed: got no solution
  voted_helpful: voted helpful
  voted_unhelpful: voted not helpful
  cut: Only the latest {count} misses and thumbs-down are ranked. Choose a shorter period.
  no_topic: No known topic
  people: "{count} people"
  people_one: 1 person
  question: Question
  only_car: (only the car was named)
  outcome: Outcome
  askers: People
  last: Last
  nothing: Nothing found
  unanswered: Unanswered on the forum
  unhelpful: Not helpful
  pinned: Has a pinned answer
  whole_topic: All {count} questions
  left_out: "{count} more are not shown."
  all_topics: All topics
  about_cars: Questions
  chatter: Not about cars
  also_asked: Also asked in {count} other ways
  also_asked_one: Also asked in 1 other way
  ungrouped: "{count} questions are still being grouped. The page updates when that is done."
  ungrouped_one: 1 question is still being grouped. The page updates when that is done.
  pin_failed: The answer was not pinned. Copy your text, reload the page and try again.
  previous: Previous
  next: Next
  none: No gaps
  none_hint: A question appears here when the bot finds no solution for it, or its asker votes the answer not helpful.
zh:
  title: 知识缺口
  hint: 没有找到方案或被评为“没用”的问题，意思相同的归为一组，按提问人数排序。置顶一个答案，下一位提问者就能看到。
  period: 时间范围
  last_days: 最近 {count} 天
  last_days_one: 最近 24 小时
  all_kept: 全部记录
  asked: 次提问
  missed: 次没有方案
  voted_helpful: 票“有用”
  voted_unhelpful: 票“没用”
  cut: 只统计了最近的 {count} 条记录，请缩短时间范围。
  no_topic: 未识别主题
  people: "{count} 人"
  people_one: 1 人
  question: 问题
  only_car: （只说了车型）
  outcome: 结果
  askers: 人数
  last: 最近一次
  nothing: 没有找到
  unanswered: 论坛上没人解答
  unhelpful: 没用
  pinned: 已有置顶回答
  whole_topic: 全部 {count} 个问题
  left_out: 还有 {count} 个未显示。
  all_topics: 全部主题
  about_cars: 问题
  chatter: 与车无关
  also_asked: 另有 {count} 种问法
  also_asked_one: 另有 1 种问法
  ungrouped: 还有 {count} 个问题正在归类，完成后页面会自动更新。
  ungrouped_one: 还有 1 个问题正在归类，完成后页面会自动更新。
  pin_failed: 置顶没有成功。请复制你写的内容，刷新页面后再试。
  previous: 上一页
  next: 下一页
  none: 没有缺口
  none_hint: 机器人找不到方案，或提问者觉得回答没用时，问题会出现在这里。
