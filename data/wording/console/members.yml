# The console's page on the forum's members. To change a line, put it in HOME/wording/console/members.yml.
en:
  title: Members
  lead: Who answers well, on what, and with whom.
  topic: Topic or question
  topic_example: brakes squeal
  ask: Whom to ask
  by_name: A member's exact name
  find: Find
  namesakes: Several sources have a member of this name
  no_such_name: No member is named “{name}”.
  experts: Whom to ask
  only_regulars: No regular has answered on this. These answer most on other things.
  no_experts: No regular has answered on this
  no_experts_hint: Try a part or a symptom, such as “battery” or “stalling”.
  their_post: Their post in “{title}”
  on_topic: "{count} threads on this"
  on_topic_one: 1 thread on this
  on_car: "{count} on this car"
  were_accepted: "{count} accepted"
  were_confirmed: "{count} confirmed"
  regular: A regular on other topics
  in_all: "{count} answered in all"
  in_all_one: 1 answered in all
  last_on: Last answer {day}
  influence_of: Influence {value}
  trusted: Most trusted
  trusted_hint: Influence runs to 100, and grows with how many members someone has helped, how trusted those are, and how many of their answers were accepted or confirmed. Adverts and pasted replies do not count. “Confirmed” means that another member said the fix had worked.
  writing_any: All
  writing_zh: Chinese
  writing_en: English
  member: Member
  influence: Influence
  answered: Answered
  accepted: Accepted
  confirmed: Confirmed
  opened: Threads opened
  communities: Communities
  communities_hint: Members who answer each other more than they answer the rest, with the subjects that set them apart.
  community: Community {number}
  size: "{count} members"
  threads_answered: "{count} threads answered"
  leaders: Led by
  back: All members
  advertiser: Many of this member's posts are adverts or were removed, so none counts as an answer.
  interests: Interests
  interests_hint: From the threads that they opened or replied to. Recent ones count more, and one from {weeks} weeks earlier counts half.
  no_interests: Their threads name no part or symptom.
  topics: Topics
  peers: Like-minded members
  likeness: How alike
  shared: In common
  topics_only: Related subjects
  no_peers: Nobody's topics are close to theirs.
  latest: Latest threads
  no_authors: This forum names no authors
  no_authors_hint: "Import threads and replies with an “author” field to see who answers well. Answers work without it. Then run:"
  no_study: The members have not been studied yet
  no_study_hint: "The forum was last built without them. Run:"
  no_regulars: Nobody has answered more than one thread
  no_regulars_hint: Trust comes from replies that name their authors. You can still find a member by name and see their interests.
zh:
  title: 车友
  lead: 谁答得好、擅长什么、常和谁交流。
  topic: 话题或问题
  topic_example: 刹车异响
  ask: 该问谁
  by_name: 车友的完整用户名
  find: 查找
  namesakes: 多个来源都有同名车友
  no_such_name: 没有叫“{name}”的车友。
  experts: 可以请教
  only_regulars: 还没有常来的车友答过这个问题。以下几位在其他话题上答得最多。
  no_experts: 还没有常来的车友答过这个问题
  no_experts_hint: 换个部件或症状试试，比如“电瓶”“熄火”。
  their_post: 在《{title}》里的回答
  on_topic: 答过 {count} 个相关帖
  on_topic_one: 答过 1 个相关帖
  on_car: "{count} 个是这款车"
  were_accepted: "{count} 次被采纳"
  were_confirmed: "{count} 次确认修好"
  regular: 常答其他话题
  in_all: 共答过 {count} 帖
  in_all_one: 共答过 1 帖
  last_on: 最近回答 {day}
  influence_of: 影响力 {value}
  trusted: 最受信赖
  trusted_hint: 影响力满分 100，帮过的车友越多、这些车友越受信赖、被采纳或确认的回答越多，分数越高。广告和复制粘贴的回复不计。“确认修好”指另一位车友说这个办法管用。
  writing_any: 全部
  writing_zh: 中文
  writing_en: 英文
  member: 车友
  influence: 影响力
  answered: 答过的帖子
  accepted: 被采纳
  confirmed: 确认修好
  opened: 发起的帖子
  communities: 圈子
  communities_hint: 彼此回答多于回答其他人的车友，以及他们特别常聊的话题。
  community: 圈子 {number}
  size: "{count} 位车友"
  threads_answered: 答过 {count} 帖
  leaders: 核心成员
  back: 全部车友
  advertiser: 这位车友的发言有不少是广告或已被删除，因此都不算作回答。
  interests: 兴趣
  interests_hint: 来自其发起或回复过的帖子。越近的越重要，早 {weeks} 周的只算一半。
  no_interests: 其帖子没有提到任何部件或症状。
  topics: 主题
  peers: 兴趣相近的车友
  likeness: 相似度
  shared: 共同兴趣
  topics_only: 话题相关
  no_peers: 没有主题相近的车友。
  latest: 最近参与的帖子
  no_authors: 这个论坛没有作者信息
  no_authors_hint: 导入带有“author”字段的帖子和回复，就能看到谁答得好。没有它也不影响回答问题。导入后运行：
  no_study: 还没有分析过车友
  no_study_hint: 上次构建时没有分析车友。请运行：
  no_regulars: 还没有人回答过不止一个帖子
  no_regulars_hint: 信赖度来自带作者的回复。你仍然可以按用户名查找车友，查看其兴趣。
