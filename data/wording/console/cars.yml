# The pages on a car's problems. To change a line, put it in HOME/wording/console/cars.yml.
en:
  title: Cars
  views: Views
  problems: Problems
  map: Topic map
  compare: Two cars
  pick: Pick a car
  other: Other car
  since: From
  until: To
  show: Show
  unknown_hint: Check the spelling, or pick one of the forum's busiest.
  try_another: "The forum has most on these:"
  dates_hint: Only threads opened on the chosen days count, and none without a date.
  all_dates: Show all dates
  no_questions: "{car}: no questions or reports of a fault"
  no_problems: "{car}: no symptom comes up twice"
  no_problems_one: "{car}: there is only one thread"
  questions: "{count} questions"
  questions_one: 1 question
  days: "{first} to {last}"
  leading: Top problems
  problem: Problem
  share: Share of members
  members: Members
  course: Over time
  counting: "Members in all: {count}. Each counts once a month, however often they post."
  by_month: Share of members by month
  by_quarter: Share of members by quarter
  no_course: There are too few dated threads, or too few months, to draw a line.
  no_dates: These threads have no dates, so Carlore cannot tell what changes.
  rising: Rising problems
  as_of: As of the week to {day}
  rise: "{now} of {of_now} members in the last 4 weeks, against {before} of {of_before} in the 24 before. Forecast: about {forecast}."
  weekly: "{problem}: share of members by week"
  latest: The latest threads
  more: Chart and latest threads
  rise_key: Shaded are the last 4 weeks, and dashed is the forecast. It takes an earlier year of posts to tell whether a rise is seasonal.
  steady: No problem is clearly rising, among {now} members in the last 4 weeks and {before} in the 24 before.
  too_few: "Too few members wrote to tell what is rising: {now} in the last 4 weeks, and {before} in the 24 before."
  no_topics: "{car}: too few threads to draw a map of"
  map_key: A tile is a topic, sized by its share of the threads. Click a word to look it up, or a share for its threads.
  few_faults: Few faults
  many_faults: Mostly faults
  topic: "{words} · {questions}, {trouble} reporting a fault"
  pair: "{first} and {second}"
  pick_first: Pick two cars
  pick_second: Pick a car to set beside {car}
  pick_hint: Their problems are shown as shares, so a small board compares with a large one.
  too_few_to_compare: "{car} has too few members to compare ({count})"
  nothing_to_compare: No problem comes up twice for either car
  askers: "{count} members"
  higher: higher
  pair_key: >-
    Each share is of that car's own members, with their number beside it. “Higher” marks a large, clear difference.
    Shares tell what owners write about, not how often a car fails.
  askers_one: 1 member
  threads: "{count} threads"
  threads_one: 1 thread
  no_faults: "{car}: no thread reports a fault"
  summary: "Threads that report a fault: {faults}, of {threads} that ask something or report one."
  click_hint: Click a number for its threads, or a problem for its fixes.
  caveat: Carlore sorts the threads by itself, and misreads some. The figures tell what owners write about, not how often a car fails.
  parts: Parts named most in faults
  fault_share: Share of faults
  seasonal: Seasonal
  seasonal_worse: Seasonal, but higher this year
  season: It also rose at this time in {year}, to {then} of {of_then}.
  fixes: Fixes
  print: Print
  report: Carlore report
  any_day: All dates
  from_day: From {day}
  to_day: Up to {day}
  csv: CSV
  open_threads: Open the threads
  back: Back to {car}
  all_threads: questions and faults
  fault_threads: faults
  all_threads_of_topic: one topic
  fault_threads_of_topic: faults in one topic
  faults_naming: faults that name “{part}”
  same_member: More by the same member
  counted_by_month: They wrote {count} threads. A member counts once a month.
  counted_by_weeks: They wrote {count} threads. A member counts once in 4 weeks for each model.
  counted_by_member: They wrote {count} threads. A member counts once.
  too_many_threads: These are {count} threads, and one file holds up to {most}. Pick a model, or fewer days.
  column_problem: Problem
  column_detail: Kind or place
  column_members: Members
  column_of: Out of
  column_share: Share (%)
  column_part: Part
  column_threads: Threads
  column_faults: Threads that report a fault
  column_when: When
  column_week: Week of
  column_as_of: As of
  column_now: Members in the last 4 weeks
  column_before: Members in the 24 weeks before
  column_forecast: Forecast (%)
  column_season: Season
  column_topic: Topic
  column_higher: Clearly higher
  column_place: No.
  column_date: Date
  column_car: Car
  column_title: Title
  column_passage: Passage
  column_url: Link
  column_source: Source
  column_id: Thread id
zh:
  title: 车型
  views: 视图
  problems: 常见问题
  map: 话题地图
  compare: 两车对比
  pick: 选择车型
  other: 对比车型
  since: 开始日期
  until: 结束日期
  show: 查看
  unknown_hint: 请检查写法，或从帖子最多的车型里选一个。
  try_another: 论坛里帖子最多的是：
  dates_hint: 只统计所选日期内发的帖子，没有日期的不算在内。
  all_dates: 查看全部日期
  no_questions: "{car}：没有提问或故障反馈"
  no_problems: "{car}：没有重复出现的故障现象"
  no_problems_one: "{car}：只有一个帖子"
  questions: "{count} 个提问"
  questions_one: 1 个提问
  days: "{first} 至 {last}"
  leading: 最常见的问题
  problem: 问题
  share: 占发帖车友比例
  members: 人次
  course: 走势
  counting: 共 {count} 人次。同一位车友不论发多少帖，每月只算一次。
  by_month: 每月占比
  by_quarter: 每季度占比
  no_course: 带日期的帖子太少，或时间太短，画不出走势。
  no_dates: 这些帖子没有日期，无法判断变化。
  rising: 正在增多的问题
  as_of: 截至 {day} 当周
  rise: 最近 4 周 {of_now} 人中有 {now} 人提到，此前 24 周 {of_before} 人次中有 {before} 人次。预计接下来约 {forecast}。
  weekly: "{problem}：每周占比"
  latest: 最新的帖子
  more: 走势和最新的帖子
  rise_key: 底色部分是最近 4 周，虚线是预测。要有往年的帖子，才能判断是不是季节性的。
  steady: 没有明显增多的问题（最近 4 周 {now} 人发帖，此前 24 周 {before} 人次）。
  too_few: 发帖的人太少，看不出哪些问题在增多：最近 4 周 {now} 人，此前 24 周 {before} 人次。
  no_topics: "{car}：帖子太少，画不出地图"
  map_key: 每个方块是一个话题，面积是它在帖子中的占比。点击词语可查询，点击占比可查看原帖。
  few_faults: 故障少
  many_faults: 故障多
  topic: "{words} · {questions}，{trouble} 提到故障"
  pair: "{first} 对比 {second}"
  pick_first: 请选择两款车
  pick_second: 选一款车与{car}对比
  pick_hint: 问题按占比显示，帖子多少不同的车型也能比较。
  too_few_to_compare: "{car}的帖子太少（{count} 人次），无法对比"
  nothing_to_compare: 两款车都没有重复出现的故障
  askers: "{count} 人次"
  higher: 更高
  pair_key: 占比按各自车型的发帖车友计算，旁边是人次。“更高”表示差别明显且并非偶然。占比反映的是车友在说什么，不是故障率。
  askers_one: 1 人次
  threads: "{count} 个帖子"
  threads_one: 1 个帖子
  no_faults: "{car}：没有反映故障的帖子"
  summary: "{threads} 个提问或反馈的帖子中，有 {faults} 个反映了故障。"
  click_hint: 点击数字可查看原帖，点击问题可查看解决办法。
  caveat: 帖子由 Carlore 自动归类，难免有误判。数字反映的是车友在说什么，不是故障率。
  parts: 故障中提到最多的部件
  fault_share: 占故障帖比例
  seasonal: 季节性
  seasonal_worse: 季节性，但今年更高
  season: "{year} 年同期也有增多：{of_then} 人中有 {then} 人。"
  fixes: 办法
  print: 打印
  report: Carlore 报告
  any_day: 全部日期
  from_day: "{day} 起"
  to_day: 截至 {day}
  csv: CSV
  open_threads: 查看原帖
  back: 返回{car}
  all_threads: 提问和故障
  fault_threads: 故障
  all_threads_of_topic: 所选话题
  fault_threads_of_topic: 所选话题中的故障
  faults_naming: 提到“{part}”的故障
  same_member: 同一位车友的其他帖子
  counted_by_month: 共 {count} 个帖子。同一位车友每月只算一次。
  counted_by_weeks: 共 {count} 个帖子。同一位车友在同一车型下每 4 周只算一次。
  counted_by_member: 共 {count} 个帖子。同一位车友只算一次。
  too_many_threads: 共 {count} 个帖子，一个文件最多 {most} 个。请选择车型，或缩短日期范围。
  column_problem: 问题
  column_detail: 细分
  column_members: 人次
  column_of: 总人次
  column_share: 占比（%）
  column_part: 部件
  column_threads: 帖子数
  column_faults: 故障帖数
  column_when: 时间
  column_week: 周（周一）
  column_as_of: 截至
  column_now: 最近 4 周人数
  column_before: 此前 24 周人次
  column_forecast: 预测（%）
  column_season: 季节性
  column_topic: 话题
  column_higher: 明显更高
  column_place: 序号
  column_date: 日期
  column_car: 车型
  column_title: 标题
  column_passage: 摘录
  column_url: 链接
  column_source: 来源
  column_id: 帖子编号
