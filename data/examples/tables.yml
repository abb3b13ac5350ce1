# How people name the columns and the sentiments in a file for `carlore train`.
columns:
  text: [content, sentence, question, comment, review, body, title, 文本, 内容, 句子, 问题, 评论, 标题]
  sentiment: [sentiment_value, polarity, label, 情感, 情感倾向, 情绪, 标签]
  intent: [label, category, class, 意图, 类别, 分类, 标签]
# 0 and 1 are left out, since they mean different things in different files. A file of -1, 0 and 1 is plain.
sentiments:
  negative: [neg, 负面, 负向, 消极, 差评]
  neutral: [neu, 中性, 中立, 中评]
  positive: [pos, 正面, 正向, 积极, 好评]
