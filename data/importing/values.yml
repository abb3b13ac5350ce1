# How exports spell values. Letter case does not matter.

"yes": ["true", "yes", "y", t, "1", "1.0", x, 是, 真, √, ✓]
"no": ["false", "no", "n", f, "0", "0.0", 否, 假, ×]

# In place of a number, a time, a yes or no, an author or a link.
missing: ["null", none, nat, n/a, "#n/a", "#value!", "#ref!", "#div/0!", "-", "--", \N, "[deleted]", 无]
# The same, but these are also members' names.
missing_numbers: [nan, na, inf, infinity, unknown, 未知, "0000-00-00", "0000-00-00 00:00:00"]

multiples: {k: 1000, w: 10000, 万: 10000}

# In place of a post's text.
removed: ["[deleted]", "[removed]", "[deleted by user]"]
# How such a notice in square brackets starts, when it goes on to give a reason.
removal_notices: ["[ Removed by ", "[Removed by "]

# Before the subject of a reply.
reply_marks: ["re:", "re：", "回复:", "回复：", "回覆:", "回覆："]

# Who speaks in a `dialogue` column, as in `车主说：…|技师说：…`.
askers: [车主说, 车主, 客户, owner, customer]
answerers: [技师说, 技师, 客服, mechanic, technician]

# The `position` of the first posts of a thread.
floors: {楼主: 0, 沙发: 1, 板凳: 2, 地板: 3}
