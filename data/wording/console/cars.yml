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
  no_questions: "{car}: no questions"
  no_problems: "{car}: no problem comes up twice in {count} questions"
  no_problems_one: "{car}: there is only one question"
  questions: "{count} questions"
  questions_one: 1 question
  days: "{first} to {last}"
  leading: Top problems
  problem: Problem
  share: Share of askers
  members: Askers
  course: Over time
  counting: "Askers in all: {count}. A member counts once a month, however often they post. Click a problem for its fixes."
  by_month: Share of askers by month
  by_quarter: Share of askers by quarter
  no_course: There are too few dated questions, or too few months, to draw a line.
  no_dates: These threads have no dates, so Carlore cannot tell what changes.
  rising: Rising problems
  as_of: As of the week to {day}
  rise: "{now} of {of_now} askers in the last 4 weeks, against {before} of {of_before} in the 24 before. Forecast: about {forecast}."
  weekly: "{problem}: share of askers by week"
  latest: The latest questions
  more: Chart and latest questions
  rise_key: Shaded are the last 4 weeks, and dashed is the forecast. A rise may come with the season.
  steady: No problem is rising beyond chance, among {now} askers in the last 4 weeks and {before} in the 24 before.
  too_few: "There are too few askers to tell a rise from chance: {now} in the last 4 weeks, and {before} in the 24 before."
  no_topics: "{car}: too few questions to draw a map of"
  map_key: A tile is a topic, and its area is its share of the questions. Click a tile or a word to look it up.
  few_faults: Few faults
  many_faults: Mostly faults
  topic: "{words} · {questions}, {trouble} naming a fault"
  pair: "{first} and {second}"
  pick_first: Pick two cars
  pick_second: Pick a car to set beside {car}
  pick_hint: Their problems are shown as shares, so a small board compares with a large one.
  too_few_to_compare: "{car} has too few askers to compare ({count})"
  nothing_to_compare: No problem comes up twice for either car
  askers: "{count} askers"
  higher: higher
  pair_key: >-
    Each share is of that car's own askers, with their number beside it. “Higher” marks a large difference, beyond chance.
    Shares tell what owners ask about, not how often a car fails.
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
  no_questions: "{car}：没有提问"
  no_problems: "{car}：{count} 个提问中没有重复出现的故障"
  no_problems_one: "{car}：只有一个提问"
  questions: "{count} 个提问"
  questions_one: 1 个提问
  days: "{first} 至 {last}"
  leading: 问得最多的问题
  problem: 问题
  share: 占提问者比例
  members: 人次
  course: 走势
  counting: 共 {count} 人次提问。同一位车友不论发多少帖，每月只算一次。点击问题可查看解决办法。
  by_month: 每月占比
  by_quarter: 每季度占比
  no_course: 带日期的提问太少，或时间太短，画不出走势。
  no_dates: 这些帖子没有日期，无法判断变化。
  rising: 正在增多的问题
  as_of: 截至 {day} 当周
  rise: 最近 4 周 {of_now} 人中有 {now} 人问到，此前 24 周 {of_before} 人次中有 {before} 人次。预计接下来约 {forecast}。
  weekly: "{problem}：每周占比"
  latest: 最新的提问
  more: 走势和最新的提问
  rise_key: 底色部分是最近 4 周，虚线是预测。增多也可能是季节原因。
  steady: 没有哪个问题的增多超出正常波动（最近 4 周 {now} 人提问，此前 24 周 {before} 人次）。
  too_few: 提问的人太少，分不清是增多还是偶然：最近 4 周 {now} 人，此前 24 周 {before} 人次。
  no_topics: "{car}：提问太少，画不出地图"
  map_key: 每个方块是一个话题，面积是它在提问中的占比。点击方块或词语即可查询。
  few_faults: 故障少
  many_faults: 故障多
  topic: "{words} · {questions}，{trouble} 提到故障"
  pair: "{first} 对比 {second}"
  pick_first: 请选择两款车
  pick_second: 选一款车与{car}对比
  pick_hint: 问题按占比显示，帖子多少不同的车型也能比较。
  too_few_to_compare: "{car}的提问太少（{count} 人次），无法对比"
  nothing_to_compare: 两款车都没有重复出现的故障
  askers: "{count} 人次提问"
  higher: 更高
  pair_key: 占比按各自车型的提问者计算，旁边是人次。“更高”表示差别明显且并非偶然。占比反映的是车友在问什么，不是故障率。
