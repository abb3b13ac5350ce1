# The headers that each field goes by in a table, best first. Letter case, spaces and punctuation do not matter,
# and a field's own name always counts. A column serves one field: the first here that claims it.

# A thread a row.
title: [thread title, topic title, post title, question title, post subject, subject, headline, 标题, 帖子标题, 主题, 问题标题, 问题简述,
        question, 问题, 提问, topic]
body: [content, text, message, post, post content, post text, selftext, description, details, question body, post body,
       comment body, comment text, pagetext, desc, msg, txt, 内容, 正文,
       帖子内容, 主帖内容, 问题描述, 问题详情, 投诉内容, 故障描述, 描述, 详情, question, 问题, complaint, cdescr, summary, comment]
car: [车系, 投诉车系, series, model, car model, vehicle, modeltxt, 车型, 投诉车型, 车辆]
brand: [make, maketxt, 品牌, 投诉品牌]
# It stands for the car where a row has none, if the catalogue knows it.
board: [forum name, board name, forum title, board title, node title, node name, subforum, forum, 版块, 板块, 版块名称, 板块名称, 论坛名称]
author: [user, username, user nickname, nickname, author name, post username, poster, posted by, member, 作者, 发帖人, 楼主, 用户, 用户名, 昵称, 提问者]
author_id: [user id, poster id, member id, from id, 用户id, 作者id]
created_at: [created, created utc, creation date, date created, posted, posted at, post date, post time, published, publish time,
             create time, dateline, datetime,
             timestamp, date, 发帖时间, 发布时间, 发表时间, 创建时间, 提问时间, 投诉时间, 发帖日期, 日期, 时间, time]
edited_at: [edited, edited time, edit time, last edited, last edit date, post edit time, 编辑时间, 修改时间]
deleted: [is deleted, 已删除, 是否删除]
url: [link, note url, post url, permalink, thread url, 链接, 网址, 帖子链接]
is_question: [是否提问, 是否问题, 是否问答]
score: [likes, upvotes, votes, 点赞, 点赞数, 赞]
reply_count: [num comments, comment count, answer count, total replay num, 回复数, 回复量, 评论数]
source: []

# A post a row: rows with one thread_id are one thread, and `id` is then the post's own.
thread_id: [topic id, tid, discussion id, question id, qid, note id, submission id, link id, 主题id, 帖子id, 帖子编号, 主题编号, 问题id, thread]
id: [pid, reply id, comment id, message id, complaint id, nhtsa id, odino, 编号, 投诉编号, 回复id]
# The row's own id, but its thread's in a table of comments, which has no title.
post_id: []
position: [post number, floor, 楼层]
reply_to: [parent id, parent comment id, parent, in reply to, 回复对象]
accepted: [is accepted, is solution, 是否采纳, 已采纳, 采纳]

# Replies beside their question.
replies: [answers, comments]
dialogue: [dialog, conversation, 对话]
reply: [answer, response, reply body, reply content, reply text, 回复, 回答, 答案, 回复内容, 回答内容, 评论, 评论内容, comment]
reply_author: [answer author, replied by, 回复人, 回复者, 回答者]
reply_created_at: [reply time, reply date, answer date, 回复时间, 回答时间]
solution: [accepted answer, best answer, report, resolution, 最佳答案, 采纳答案, 解决方案, 诊断报告]
