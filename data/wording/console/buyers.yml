# The Buyers page. Lines named reply_ are read by the customer. To change a line, put it in HOME/wording/console/buyers.yml.
en:
  title: Buyers
  lead: What owners would tell a buyer, and how many members are about to buy.
  tab_question: A buyer's question
  tab_intent: Buying intent
  question: Question
  ask: Ask
  start: Ask as a buyer would
  no_buyer: Not about buying a car? Look it up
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
  aspect: Topic
  leader: "{car} is praised more"
  counts: "{count} threads: {positive} praise, {neutral} neutral, {negative} complain"
  too_few: Only {count} threads, too few to go by
  too_few_one: Only 1 thread, too few to go by
  from_threads: Owners' opinions in {count} threads
  from_threads_one: An owner's opinion in 1 thread
  from_sample: Owners' opinions in {count} of the threads read, which are not all
  from_sample_one: An owner's opinion in 1 of the threads read, which are not all
  positive: Praise
  neutral: So-so
  negative: Complaint
  open_thread: Open the thread
  caveat: These are members' own words, not measurements. Adverts, dealers' and sponsored posts, slogans and pasted praise are left out, and a member counts once for a topic.
  likes: Owners like
  dislikes: Owners dislike
  mixed: Owners disagree
  picks: Recommended to other buyers, in {count} threads
  picks_one: Recommended to another buyer, in one thread
  recommended: Recommended in {count} threads
  recommended_one: One thread's suggestion
  warned: Warned against in {count}
  loose: Few threads state this budget, so threads that state none count too.
  declined: Too few threads to say
  declined_compare: A fair comparison needs {count} threads on each car about the same topic.
  declined_opinion: It takes {count} threads on one topic to say what owners think.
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
  pick_car: Or pick a car
  pick_hint: Type or choose
  pick_second: Compare with
  pick_third: And with
  pick_optional: Optional
  all_aspects: All topics
  which_car: Which car is this about?
  which_car_hint: The question names no car that Carlore knows. Pick one above, or add a budget or a body type to get recommendations.
  fault: This sounds like a fault
  fault_hint: Look up finds what fixed it for other owners. For opinions on a car, pick it above.
  look_up: Look it up
  uncovered: "The customer also asks about: {subjects}. The opinions below are not sorted by that."
  unsaid: Nothing found
  few: Said in one or two threads
  threads: "{count} threads"
  threads_one: 1 thread
  count_positive: "{count} happy"
  count_neutral: "{count} so-so"
  count_negative: "{count} unhappy"
  problems: What owners most often ask for help with
  reply: Ready reply
  in_en: In English
  in_zh: In Chinese
  reply_greeting: Hello, and thank you for your question.
  reply_uncovered: We cannot give you a firm answer on this from our forum ({subjects}), but here is what it has in general.
  reply_discussed: "Owners have discussed this ({subjects}), as you can read in {numbers}. We cannot tell from that how common it is. Here is what our forum has in general."
  reply_review: We found owners' opinions of the {car} in {count} discussions on our forum.
  reply_likes: "What they like:"
  reply_dislikes: "What they dislike:"
  reply_mixed: "Where they disagree:"
  reply_few_besides: "Single comments, too few to go by:"
  reply_few: "Too few owners on our forum have commented on the {car} for us to give a general picture. Please take these as individual views:"
  reply_none: We found no owner's opinion of the {car} on our forum, so we would rather not guess.
  reply_none_on: We found no owner's opinion of the {car} on this point ({aspects}) on our forum.
  reply_item: "- {label}: {counts}. {quotes}"
  reply_item_none: "- {label}: no comments found."
  reply_positive: praised in {count} discussions
  reply_positive_one: praised in one discussion
  reply_negative: criticised in {count} discussions
  reply_negative_one: criticised in one discussion
  reply_neutral: called average in {count} discussions
  reply_neutral_one: called average in one discussion
  reply_threads_on: "{count} discussions for the {car}"
  reply_threads_on_one: one discussion for the {car}
  reply_compare: Here is how owners on our forum rate these cars ({counts}).
  reply_compare_few: Our forum has too few owners' opinions for a fair comparison ({counts}), so please take these as individual views.
  reply_compare_none: We found no owners' opinions on our forum by which to compare these cars, so we would rather not guess.
  reply_leader: "{aspect}: the {car} is praised more."
  reply_level: "{aspect}: no clear winner."
  reply_uneven: "{aspect}: too few comments to compare."
  reply_picks: "These are the cars that members of our forum most often recommended to other buyers:"
  reply_picks_on_budget: "These are the cars that members of our forum most often recommended to buyers with a similar budget:"
  reply_pick: "- {car}: recommended in {count} discussions{warned}. {quotes}"
  reply_warned: ", and advised against in {count}"
  reply_picks_caveat: This list is not matched to how you will use the car, and may include used cars, so please check today's prices and the equipment you need.
  reply_no_picks: Our forum does not have enough advice for a request like yours, so we would rather not name a car yet.
  reply_problems: "{car} owners most often ask for help with: {problems}."
  reply_problem: "{label} ({count} discussions)"
  reply_problems_caveat: People mostly post when something is wrong, so these numbers do not show how often a fault occurs.
  reply_caveat: The comments are members' own words, not test results.
  reply_ask_use: Is there anything else that matters in your choice? We will gladly look into it.
  reply_ask_needs: If you tell us your budget, we will gladly narrow it down.
  reply_closing: "Kind regards,\nCustomer Service"
  reply_sources: "Sources:"
  reply_thread: A forum discussion
  reply_quote: "“{sentence}” {number}"
  reply_in_zh: (in Chinese)
  reply_in_en: (in English)
zh:
  title: 购车
  lead: 车主会对买车的人说什么，以及有多少车友正打算买车。
  tab_question: 购车问题
  tab_intent: 购车意向
  question: 问题
  ask: 查询
  start: 像买车的人那样提问
  no_buyer: 不是购车问题？去查询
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
  too_few: 只有 {count} 帖，不足为据
  too_few_one: 只有 1 帖，不足为据
  from_threads: "{count} 帖有评价"
  from_threads_one: 1 帖有评价
  from_sample: 抽样中 {count} 帖有评价
  from_sample_one: 抽样中 1 帖有评价
  positive: 好评
  neutral: 一般
  negative: 差评
  open_thread: 查看原帖
  caveat: 这些是车友的说法，不是实测。广告、商家和赞助帖、宣传口号和复制粘贴的好评都不计，同一车友在同一方面只计一次。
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
  pick_car: 或选择车型
  pick_hint: 输入或选择
  pick_second: 对比车型
  pick_third: 再加一款
  pick_optional: 可不填
  all_aspects: 所有方面
  which_car: 问的是哪款车？
  which_car_hint: 问题里没有认得出的车型。请在上面选择，或者写上预算、车身类型来获得推荐。
  fault: 这像是故障问题
  fault_hint: 去查一查其他车主是怎么修好的。想看车主评价，请在上面选择车型。
  look_up: 去查询
  uncovered: 客户还问到了：{subjects}。下面的评价没有按此归类。
  unsaid: 没有找到评价
  few: 只有一两帖提到
  threads: "{count} 帖"
  threads_one: 1 帖
  count_positive: 满意 {count}
  count_neutral: 一般 {count}
  count_negative: 不满 {count}
  problems: 车主求助最多的问题
  reply: 现成的回复
  in_en: 改用英文
  in_zh: 改用中文
  reply_greeting: 您好，感谢您的咨询。
  reply_uncovered: 关于{subjects}，我们还无法根据论坛给您确切的答复，以下是论坛里的总体情况。
  reply_discussed: 关于{subjects}，有车主讨论过，见 {numbers}，但据此还不能判断是否普遍。以下是论坛里的总体情况。
  reply_review: 我们在论坛的 {count} 个帖子里找到了车主对{car}的评价。
  reply_likes: 车主满意的：
  reply_dislikes: 车主不满意的：
  reply_mixed: 看法不一的：
  reply_few_besides: 个别评价，仅供参考：
  reply_few: 论坛里对{car}的相关评价还很少，不足以下结论。以下是个别车友的看法，仅供参考：
  reply_none: 我们在论坛里还没有找到车主对{car}的评价，不便贸然下结论。
  reply_none_on: 我们在论坛里还没有找到车主对{car}{aspects}的评价。
  reply_item: "- {label}：{counts}。{quotes}"
  reply_item_none: "- {label}：暂未找到评价。"
  reply_positive: "{count} 帖满意"
  reply_positive_one: 1 帖满意
  reply_negative: "{count} 帖不满意"
  reply_negative_one: 1 帖不满意
  reply_neutral: "{count} 帖认为一般"
  reply_neutral_one: 1 帖认为一般
  reply_threads_on: "{car} {count} 帖"
  reply_threads_on_one: "{car} 1 帖"
  reply_compare: 论坛车主对这几款车的评价如下（{counts}）。
  reply_compare_few: 论坛里的车主评价还不够多（{counts}），难以公平比较，以下内容仅供参考。
  reply_compare_none: 我们在论坛里还没有找到可供比较的车主评价，不便贸然下结论。
  reply_leader: "{aspect}：{car}的好评更多。"
  reply_level: "{aspect}：还不能断定谁更好。"
  reply_uneven: "{aspect}：评价太少，暂时无法比较。"
  reply_picks: 论坛车友向其他购车者推荐最多的是：
  reply_picks_on_budget: 论坛车友向预算相近的购车者推荐最多的是：
  reply_pick: "- {car}：{count} 帖推荐{warned}。{quotes}"
  reply_warned: ，另有 {count} 帖不建议
  reply_picks_caveat: 这些车型没有按您的具体用途筛选，也可能是二手车，请以目前的售价和您需要的配置为准。
  reply_no_picks: 论坛里与您需求相近的建议还不够多，我们暂不贸然推荐具体车型。
  reply_problems: "{car}车主求助最多的问题是：{problems}。"
  reply_problem: "{label}（{count} 帖）"
  reply_problems_caveat: 车主多在遇到问题时才发帖，这些数字不代表故障率。
  reply_caveat: 以上评价是车友的个人感受，不是实测数据。
  reply_ask_use: 您选车时还看重哪些方面？我们可以再为您详细查询。
  reply_ask_needs: 方便告诉我们您的预算吗？我们可以再为您缩小范围。
  reply_closing: 祝您选到满意的车！
  reply_sources: 来源：
  reply_thread: 论坛帖子
  reply_quote: "“{sentence}”{number}"
  reply_in_zh: （中文）
  reply_in_en: （英文）
