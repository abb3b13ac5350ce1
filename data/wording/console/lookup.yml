# The lookup screen. To change a line, put it in HOME/wording/console/lookup.yml.
en:
  title: Look up
  words: The customer's words
  words_hint: Paste the customer's words
  start: What is the customer asking?
  start_hint: Paste their words as they are. Carlore finds the car and the problem, and what the forum's members did about it.
  key_paste: looks up what you paste
  key_type: types a new question
  key_copy: copies the reply
  too_long: That has {count} characters, and the limit is {limit}.
  cut: Only the first {limit} characters were looked up. Read the other {count} yourself, in case they tell of a danger.
  bad_date: Write a date as 2024-05-31.
  dates_reversed: The first date is after the last.
  bad_demand: This address names no known problem. Look the question up again.

  # Chips and filters
  or: or
  add: Add a detail
  remove: Remove {label}
  undo_edits: Undo edits
  kind_symptom: Symptom
  kind_part: Part
  kind_condition: When
  kind_repair: Repair
  kind_aspect: About
  kind_code: Code
  kind_tried: Tried
  kind_denied: Not
  kind_build: Version
  kind_words: Words
  kind_demand: Narrowed to
  since: Threads from this day
  until: Threads up to this day
  filter: Filter
  any_date: Any date
  period: Only threads from {since} to {until} are used, and none without a date.
  period_since: Only threads since {since} are used, and none without a date.
  period_until: Only threads up to {until} are used, and none without a date.

  # Results
  buying: This reads like a buyer's question.
  buying_hint: Comparisons, opinions and advice on what to buy have a page of their own.
  buying_link: See what owners say
  not_buying: Not about buying? Look it up as a problem
  sure_high: Fairly sure.
  sure_high_hint: The first quote probably answers this.
  sure_medium: Not sure.
  sure_medium_hint: Check that the quotes are about the same problem.
  sure_low: Only a guess.
  sure_low_hint: These may be about another problem. Read the threads, or ask the customer for details.
  car_unknown: Car not stated
  car_no_model: "{car}, model not stated"
  car_other: "Another car: {car}"
  pinned: Verified answer from our staff
  demands: Owners ask most about
  demands_of: Share of {count} questions on {topic}
  demands_of_car: Share of {count} questions on faults
  questions: "{count} questions"
  more_demands: "{count} more"
  pick_demand: Pick one to see its solutions, or add the customer's words.
  widened_to_brand: This draws on threads about other {brand} models than the {car}.
  widened_to_all: This draws on threads about other cars than the {car}.
  loose: No thread answers this. These are the nearest.
  leads: Members with similar problems checked
  leads_hint: These come from other problems. They are things to check, not answers.
  views: Views
  solutions_fault: Causes and fixes
  solutions_fact: Answers
  solutions_howto: How to do it
  threads: "{count} threads"
  threads_one: 1 thread
  confirmed: "{count} confirmed"
  failed: "{count} without success"
  already_tried: Customer has tried this
  reported: "Users told the bot that these fixed it. They are not in the forum's counts:"
  negative: Owners sound unhappy
  neutral: Neutral
  positive: Owners sound pleased
  sentiment_hint: The tone of these quotes. It does not say whether the fix works.
  in_reply: Put in the reply
  more_quotes: "{count} more quotes"
  more_quotes_one: 1 more quote
  outcome_suggested: Suggested
  outcome_confirmed: Fixed it
  outcome_failed: Did not help
  hide: Hide
  hide_hint: Stop quoting and counting this post, in every channel
  similar: Others asked something similar
  similar_hint: No solution is stored for these threads.
  nothing: The forum has nothing on this
  nothing_hint: Try other words or fewer details. If you know the answer, pin it for the next customer.
  nothing_in_period: Try without the dates. They also leave out every thread that has no date.
  nothing_asked: Add what the car is doing, such as a noise, a shake or a warning light.

  # The graph
  graph: Map of quotes
  graph_hint: Each dot is a quote and each ring a solution, with up to {count} of its quotes. A larger dot is more typical of its solution, and a thicker line joins quotes that are more alike. A tick fixed it, and a hollow dot did not help. Choose a dot to open its thread.
  similarity: These quotes are {value}
  alike_much: much alike
  alike_somewhat: somewhat alike
  no_graph: This answer has no map
  no_graph_hint: Prices are listed by date, and not compared.

  # Beside the results
  beside: Reply and thread
  reply: Ready reply
  copy: Copy
  copied: The reply is copied.
  not_copied: The browser did not allow it. Select the reply and copy it by hand.
  edits_kept: Your edits are kept for this customer.
  edits_merged: The results have changed. Your edits are kept, so check that they still fit.
  edit_stays: You have edited that part, so it stays. Delete it by hand.
  discard: Discard my edits
  discard_sure: Discard your edits and write the reply anew?
  ask_customer: Ask the customer
  separating_either: Which of these is it?
  separating_when: When does it happen?
  separating_which: Which kind is it?
  points_to: points to {label}
  related: Check too
  guess: a guess from like problems
  named_with: "{count} threads with {labels}"
  experts: Members who know this
  answered: "{count} answers"
  answered_one: 1 answer
  accepted_answers: "{count} accepted"

  # A thread
  thread: Thread
  posts: Posts
  replies: "{count} replies"
  replies_one: 1 reply
  unstored: "{count} more replies on the forum"
  unstored_one: 1 more reply on the forum
  no_replies: No reply is stored.
  on_forum: Open on the forum
  close: Close the thread
  asker: Asker
  member: Member
  score: "Votes: {value}"
  accepted: Accepted
  is_hidden: Hidden from answers
  ending: How the asker fixed it

  # Pinning
  pin: Pin an answer
  pin_hint: Customers see it above the forum's answers, marked as the staff's. It is never counted as a member's vote.
  pin_text: Your verified answer
  pin_too_long: A pinned answer may have {limit} characters. Shorten it.
  pin_question: For questions that mean the same as
  pin_needs: Terms that matter
  pin_trials: Try other questions, one a line
  pin_trials_hint: Some that should get this answer, and some that should not
  pin_try: Try
  pin_try_failed: They could not be tried. Try again.
  pin_one_needed: Tick at least one.
  pin_cars: About
  whole_brand: Every {brand}
  pin_it: Pin
  cancel: Cancel

  # The ready reply, which is in the customer's language
  reply_greeting: Hello, and thank you for getting in touch.
  reply_stop: "If you are on the road now: {warning} In any case, please have the car inspected before you drive it again."
  reply_understood: "We are sorry for the trouble. This is the problem as we understand it: “{problem}”"
  reply_asked: "You asked: “{problem}”"
  reply_grievance: We are sorry to hear of your experience, and would like to look into it.
  reply_pinned: "Verified by our staff: {text}"
  reply_fault: "Only an inspection can tell for sure, but other owners with this problem point to these causes:"
  reply_fact: "Here is what other owners say:"
  reply_howto: "Here is how other owners do it:"
  reply_item: "{label} ({counts})"
  reply_threads: named in {count} discussions
  reply_threads_one: named in 1 discussion
  reply_confirmed: fixed it for {count} owners
  reply_confirmed_one: fixed it for 1 owner
  reply_failed: did not help {count}
  reply_quote: “{text}”
  reply_source: "Source: {source}"
  reply_solved: "[Solved]"
  reply_ask_either: "To help us narrow it down, when is it worse: {options}?"
  reply_ask_when: "To help us narrow it down, when does it happen: {options}?"
  reply_ask_which: "To help us narrow it down, which describes the {about} best: {options}?"
  reply_ask_history: Could you tell us {car}, when this began, and whether a workshop has seen it yet?
  reply_ask_details: We would like to look into this. Could you tell us {car}, and anything else that you think we should know? Photos, a video or a workshop's report would help us too.
  reply_ask_case: Could you send us the dealer's name, the dates, and any contract, invoice or messages that you have?
  reply_ask_version: Could you tell us your car's model, year and version, so that we can check for you?
  reply_ask_more: Does this answer your question?
  reply_your_car: your car's model, year and current mileage
  reply_your_mileage: your car's current mileage
  reply_closing: "Kind regards,\nCustomer Service"
  reply_similar: "We cannot be sure that it applies to your car, but other owners with a similar problem were told:"
  reply_nothing: We have no reliable answer on record yet.

  # The CSV file
  row_pin: Staff answer
  row_warning: Warning
  row_sureness: How sure
  row_solution: Solution
  row_similar: Similar question
  row_lead: Worth checking
  row_demand: Often asked
  column_kind: Kind
  column_rank: Rank
  column_label: Label
  column_threads: Threads
  column_confirmed: Confirmed
  column_failed: Failed
  column_sentiment: Tone
  column_support: Share of questions
  column_outcome: Outcome
  column_text: Text
  column_date: Date
  column_title: Title
  column_car: Car
  column_url: URL
  column_source: Source
  column_thread: Thread
  column_solved: Solved
  column_tried: Customer has tried this
zh:
  title: 查询
  words: 客户的原话
  words_hint: 粘贴客户的原话
  start: 客户在问什么？
  start_hint: 原样粘贴即可。Carlore 会识别车型和问题，找出车友们的解决办法。
  key_paste: 粘贴即查询
  key_type: 输入新问题
  key_copy: 复制回复
  too_long: 这段话有 {count} 个字，最多只能 {limit} 个。
  cut: 只查询了前 {limit} 个字。后面的 {count} 个字请自己看一遍，以免漏掉危险情况。
  bad_date: 日期请写成 2024-05-31 这样。
  dates_reversed: 开始日期晚于结束日期。
  bad_demand: 地址里的问题无法识别，请重新查询。

  # Chips and filters
  or: 或
  add: 补充情况
  remove: 去掉{label}
  undo_edits: 撤销修改
  kind_symptom: 症状
  kind_part: 部件
  kind_condition: 工况
  kind_repair: 维修
  kind_aspect: 方面
  kind_code: 故障码
  kind_tried: 已试过
  kind_denied: 排除
  kind_build: 年款
  kind_words: 补充
  kind_demand: 只看
  since: 起始日期
  until: 截止日期
  filter: 筛选
  any_date: 不限日期
  period: 只用了 {since} 至 {until} 的帖子，没有日期的不算。
  period_since: 只用了 {since} 以来的帖子，没有日期的不算。
  period_until: 只用了 {until} 及以前的帖子，没有日期的不算。

  # Results
  buying: 这像是一个选车的问题。
  buying_hint: 车型对比、口碑和选车建议在“购车”页面。
  buying_link: 看看车主怎么说
  not_buying: 不是选车？按用车问题查询
  sure_high: 比较有把握。
  sure_high_hint: 第一条引文多半能回答这个问题。
  sure_medium: 把握一般。
  sure_medium_hint: 请核对引文说的是不是同一个问题。
  sure_low: 把握不大。
  sure_low_hint: 这些可能说的是别的问题。请先看原帖，或者向客户问清情况。
  car_unknown: 车型不详
  car_no_model: "{car}，车型不详"
  car_other: 其他车型：{car}
  pinned: 客服核实的答案
  demands: 大家问得最多的
  demands_of: 占 {count} 个“{topic}”提问的比例
  demands_of_car: 占 {count} 个故障提问的比例
  questions: "{count} 个提问"
  more_demands: 还有 {count} 项
  pick_demand: 选一项查看方案，或者输入客户的原话。
  widened_to_brand: 以下参考了{car}以外、{brand}其他车型的帖子。
  widened_to_all: 以下参考了{car}以外其他车型的帖子。
  loose: 没有帖子回答了这个问题，以下是最接近的几帖。
  leads: 有类似问题的车友查过
  leads_hint: 这些线索来自相近的问题，不是答案。
  views: 视图
  solutions_fault: 原因和办法
  solutions_fact: 车友的说法
  solutions_howto: 车友的做法
  threads: "{count} 帖"
  confirmed: "{count} 位确认修好"
  failed: "{count} 位试了没用"
  already_tried: 客户已试过
  reported: 用户告诉机器人，这些办法修好了（不计入论坛的数字）：
  negative: 车友语气偏不满
  neutral: 中性
  positive: 车友语气偏满意
  sentiment_hint: 这些引文的语气，不代表办法是否有效
  in_reply: 写进回复
  more_quotes: 还有 {count} 条引文
  outcome_suggested: 建议
  outcome_confirmed: 确认修好
  outcome_failed: 试了没用
  hide: 屏蔽
  hide_hint: 在所有渠道停止引用和统计这条发言
  similar: 有车友问过类似的问题
  similar_hint: 这些帖子里没有收录到解决办法。
  nothing: 论坛里没有相关内容
  nothing_hint: 可以换个说法，或者去掉一些条件。如果你知道答案，可以置顶给下一位客户。
  nothing_in_period: 可以试试不限日期。按日期筛选时，没有日期的帖子也不会出现。
  nothing_asked: 请补充具体情况，比如异响、抖动或者亮了什么灯。

  # The graph
  graph: 引文分布图
  graph_hint: 每个点是一条引文，每个圈是一个方案（最多画 {count} 条）。点越大，在方案里越有代表性；线越粗，两条引文越相似。打勾的是确认修好，空心的是试了没用。点击可打开原帖。
  similarity: 这两条引文{value}
  alike_much: 很相似
  alike_somewhat: 有些相似
  no_graph: 这个答案没有分布图
  no_graph_hint: 价格按日期排列，不做比较。

  # Beside the results
  beside: 回复和原帖
  reply: 现成的回复
  copy: 复制
  copied: 回复已复制。
  not_copied: 浏览器不允许复制，请选中回复后手动复制。
  edits_kept: 你的修改已为这位客户保留。
  edits_merged: 查询结果变了。你的修改还在，请看看是否仍然合适。
  edit_stays: 这一段你改过，所以保留了。不需要的话请手动删除。
  discard: 放弃我的修改
  discard_sure: 放弃你的修改，重新生成回复吗？
  ask_customer: 问问客户
  separating_either: 是哪种情况？
  separating_when: 什么时候出现？
  separating_which: 具体是哪一种？
  points_to: 多为{label}
  related: 顺便检查
  guess: 根据相似问题推测
  named_with: "{count} 帖与{labels}同时提到"
  experts: 熟悉这类问题的车友
  answered: 回答过 {count} 帖
  accepted_answers: "{count} 次被采纳"

  # A thread
  thread: 原帖
  posts: 发言
  replies: "{count} 条回复"
  unstored: 论坛上另有 {count} 条回复
  no_replies: 没有收录到回复。
  on_forum: 去论坛看
  close: 关闭原帖
  asker: 楼主
  member: 车友
  score: 得票 {value}
  accepted: 已采纳
  is_hidden: 已屏蔽
  ending: 楼主的解决结果

  # Pinning
  pin: 置顶答案
  pin_hint: 客户会在论坛的答案之前看到它，并注明来自客服。它不会算作车友的意见。
  pin_text: 核实过的答案
  pin_too_long: 置顶的答案最多 {limit} 个字，请删减一些。
  pin_question: 用于和这句意思相同的问题
  pin_needs: 要紧的词
  pin_trials: 试试别的问法，每行一个
  pin_trials_hint: 写几个该看到这个答案的，再写几个不该看到的
  pin_try: 试一试
  pin_try_failed: 没能试成，请再试一次。
  pin_one_needed: 请至少选一个。
  pin_cars: 适用车型
  whole_brand: "{brand}全系"
  pin_it: 置顶
  cancel: 取消

  # The ready reply, which is in the customer's language
  reply_greeting: 您好，感谢您联系我们。
  reply_stop: 如果您正在路上：{warning}即使已经停好车，也请先检修再用车。
  reply_understood: 您反映的“{problem}”，我们已经收到。给您带来不便，非常抱歉。
  reply_asked: 您咨询的是“{problem}”。
  reply_grievance: 您反映的情况我们已经收到。给您带来不好的体验，非常抱歉，我们希望进一步核实。
  reply_pinned: 客服核实的答案：{text}
  reply_fault: 具体原因需要检查后确定。遇到同样问题的车友，提到的可能原因有：
  reply_fact: 车友们是这样说的：
  reply_howto: 车友们是这样做的：
  reply_item: "{label}（{counts}）"
  reply_threads: "{count} 个帖子提到"
  reply_confirmed: "{count} 位车主确认修好"
  reply_failed: "{count} 位试了没用"
  reply_quote: “{text}”
  reply_source: 来源：{source}
  reply_solved: 【已解决】
  reply_ask_either: 为了缩小范围，请问什么时候更明显：{options}？
  reply_ask_when: 为了缩小范围，请问一般在什么时候出现：{options}？
  reply_ask_which: 为了缩小范围，请问您说的{about}更像哪一种：{options}？
  reply_ask_history: 方便告诉我们{car}、问题从什么时候开始，以及此前的检修情况吗？
  reply_ask_details: 为了进一步核实，方便告诉我们{car}，以及问题出现的时间和具体情形吗？如有照片、视频或维修单据，也请一并发来。
  reply_ask_case: 方便提供经销商的名称、事情发生的时间，以及相关的合同、票据或沟通记录吗？
  reply_ask_version: 方便告诉我们您的车型、年款和配置吗？我们为您进一步核实。
  reply_ask_more: 请问以上内容是否解答了您的疑问？
  reply_your_car: 您的车型、年款和当前里程
  reply_your_mileage: 车辆的当前里程
  reply_closing: "感谢您的理解与配合。\n客户服务中心"
  reply_similar: 不一定适用于您的车，仅供参考。有类似问题的车友得到的建议是：
  reply_nothing: 我们暂时还没有可靠的答案。

  # The CSV file
  row_pin: 客服答案
  row_warning: 安全提醒
  row_sureness: 把握
  row_solution: 方案
  row_similar: 类似问题
  row_lead: 可以查查
  row_demand: 常见问题
  column_kind: 类型
  column_rank: 排名
  column_label: 名称
  column_threads: 帖数
  column_confirmed: 确认修好
  column_failed: 试了没用
  column_sentiment: 语气
  column_support: 提问占比
  column_outcome: 结果
  column_text: 内容
  column_date: 日期
  column_title: 标题
  column_car: 车型
  column_url: 链接
  column_source: 来源
  column_thread: 帖子编号
  column_solved: 已解决
  column_tried: 客户已试过
