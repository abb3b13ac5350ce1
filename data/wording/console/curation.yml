# Pinned answers and hidden quotes. To change a line, put it in HOME/wording/console/curation.yml.
en:
  title: Pin and hide
  intro: These apply at once in every channel, and stay when the forum is built again.
  pins: Pinned answers
  hidden: Hidden quotes
  no_pins: No answer is pinned
  no_pins_hint: Look a question up and choose “Pin an answer”. Customers then see it first, marked as the staff's.
  no_hidden: No quote is hidden
  no_hidden_hint: Choose “Hide” beside a wrong quote. Its post is then neither quoted nor counted.
  gone: This post has since been edited or removed.
  unpin: Unpin
  unpin_sure: Unpin this answer? Its text is deleted.
  restore: Show again
  pin_incomplete: A pin needs a text, and at least one ticked word of its question.
  trial_match: Gets the pin
  trial_other_car: "No: another car"
  trial_contradicts: "No: a detail differs"
  trial_other_meaning: "No: not close enough"
  trial_skipped: Only the first {limit} are tried
  was_pinned: Pinned. Customers see it from now on.
  was_unpinned: Unpinned.
  was_hidden: Hidden. You can undo it under “Pin and hide”.
  was_restored: The post can be quoted again.
zh:
  title: 置顶与屏蔽
  intro: 在所有渠道立即生效，重新构建后依然保留。
  pins: 置顶的答案
  hidden: 屏蔽的引文
  no_pins: 还没有置顶的答案
  no_pins_hint: 查询一个问题，然后点“置顶答案”。客户会最先看到它，并注明来自客服。
  no_hidden: 还没有屏蔽的引文
  no_hidden_hint: 在有误的引文旁点“屏蔽”，这条发言就不再被引用，也不再计数。
  gone: 这条发言已被修改或删除。
  unpin: 取消置顶
  unpin_sure: 取消置顶吗？答案的文字会被删除。
  restore: 恢复显示
  pin_incomplete: 置顶需要填写答案，并至少选一个问题里的词。
  trial_match: 会看到置顶
  trial_other_car: 不会：车型不同
  trial_contradicts: 不会：细节不符
  trial_other_meaning: 不会：意思不够接近
  trial_skipped: 一次只试前 {limit} 个
  was_pinned: 已置顶，客户从现在起就能看到。
  was_unpinned: 已取消置顶。
  was_hidden: 已屏蔽。可以在“置顶与屏蔽”里恢复。
  was_restored: 这条发言可以再次被引用了。
