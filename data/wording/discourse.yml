# The bot's replies on a Discourse forum, as plain text. To change a line, put it in HOME/wording/discourse.yml.
en:
  opening: This is an automatic reply, put together from earlier topics of this forum.
  closing: A bot can be wrong, so read the linked topics before you spend money. If you find the answer, please post it here.
zh:
  opening: 这是机器人根据本论坛以往的帖子整理的自动回复。
  closing: 机器人可能出错，花钱之前请先看看原帖。问题解决后，欢迎回来告诉大家。
