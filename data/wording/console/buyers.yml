# The Buyers page. To change a line, put it in HOME/wording/console/buyers.yml.
en:
  title: Buyers
  lead: What owners would tell a buyer, and how many members are about to buy.
  tab_question: A buyer's question
  tab_intent: Buying intent
  question: Question
  ask: Ask
  start: Ask as a buyer would
  no_buyer: This does not read as a buyer's question
  start_hint: Compare two cars, ask what one is like, or ask which to buy.
  example_compare: Civic vs Corolla
  example_opinion: Is the Civic any good?
  example_recommend: What reliable car should I buy under $10k?
  review_of: Thoughts on the {car}?
  intent_compare: Comparison
  intent_opinion: Owners' opinions
  intent_recommend: Recommendation
  budget: Budget {low} to {high}
  year: Model year {year}
  used: Used
  aspect: Aspect
  leader: "{car} is praised more"
  counts: "{count} threads: {positive} praise, {neutral} neutral, {negative} complain"
  too_few: Too few threads ({count})
  from_threads: "{count} threads with a verdict"
  from_threads_one: 1 thread with a verdict
  from_sample: "{count} threads with a verdict, in a sample"
  from_sample_one: 1 thread with a verdict, in a sample
  positive: Praise
  neutral: Neutral
  negative: Complaint
  open_thread: Open the thread
  caveat: These are members' own words, not measurements. Questions and adverts are left out, and a member counts once for an aspect.
  likes: Owners like
  dislikes: Owners dislike
  mixed: Owners disagree
  picks: Recommended in {count} like threads
  picks_one: Recommended in one like thread
  recommended: Recommended in {count} threads
  recommended_one: One thread's suggestion
  warned: Warned against in {count}
  loose: Few threads state this budget, so threads that state none count too.
  declined: Too few threads to say
  declined_compare: A comparison needs {count} threads on each of two cars, about the same aspect.
  declined_opinion: An aspect needs {count} threads in which owners give a verdict.
  declined_recommend: Nobody recommended a car in a thread like this. Try another budget, or leave out the body type.
  busiest: The most discussed
  show: Show
  share: Share of new threads with buying intent
  share_hint: A thread counts if its title chooses a car, asks a price or a discount, or says that its writer is about to buy.
  gaps_hint: A month with fewer than {count} threads is left blank.
  thin: No month has {count} threads on one car, so a single thread moves these shares a long way.
  of_threads: "{buying} of {total} threads."
  latest: "The latest:"
  undated: No dated threads
  undated_hint: Shares by month need threads with a car and a date.
zh:
  title: 购车
  lead: 车主会对买车的人说什么，以及有多少车友正打算买车。
  tab_question: 购车问题
  tab_intent: 购车意向
  question: 问题
  ask: 查询
  start: 像买车的人那样提问
  no_buyer: 这不像是一个购车问题
  start_hint: 可以对比两款车，问一款车怎么样，或者问该买什么车。
  example_compare: 博越和荣威RX5哪个省油
  example_opinion: 博越怎么样
  example_recommend: 15万左右推荐个SUV
  review_of: "{car}怎么样"
  intent_compare: 车型对比
  intent_opinion: 车主评价
  intent_recommend: 购车推荐
  budget: 预算 {low} 至 {high}
  year: "{year} 款"
  used: 二手
  aspect: 方面
  leader: "{car}好评更多"
  counts: "{count} 帖：好评 {positive}，中评 {neutral}，差评 {negative}"
  too_few: 帖子太少（{count} 帖）
  from_threads: "{count} 帖有评价"
  from_threads_one: 1 帖有评价
  from_sample: 抽样中 {count} 帖有评价
  from_sample_one: 抽样中 1 帖有评价
  positive: 好评
  neutral: 中评
  negative: 差评
  open_thread: 查看原帖
  caveat: 这些是车友的说法，不是实测。提问和广告不计，同一车友在同一方面只计一次。
  likes: 车主喜欢
  dislikes: 车主不满
  mixed: 看法不一
  picks: "{count} 个相似帖子里推荐的车"
  picks_one: 1 个相似帖子里推荐的车
  recommended: "{count} 帖推荐"
  recommended_one: 仅 1 帖推荐
  warned: "{count} 帖不建议"
  loose: 写明这个预算的帖子很少，所以也算上了没写预算的帖子。
  declined: 帖子太少，不好下结论
  declined_compare: 两款车在同一方面各有 {count} 帖评价，才能对比。
  declined_opinion: 一个方面至少要有 {count} 帖车主评价。
  declined_recommend: 相似的帖子里没有人推荐车型。可以换个预算，或者不限车身类型。
  busiest: 讨论最多的车型
  show: 查看
  share: 新帖中有购车意向的比例
  share_hint: 标题在选车、问价格或优惠，或者表示准备买车，就算有购车意向。
  gaps_hint: 不足 {count} 帖的月份留空。
  thin: 没有哪款车一个月满 {count} 帖，一个帖子就会让比例大幅变动。
  of_threads: "{total} 帖中有 {buying} 帖。"
  latest: 最近的有：
  undated: 没有带日期的帖子
  undated_hint: 按月统计需要帖子有车型和日期。
