# Regular expressions over folded text. Spaces in them are ignored: write \s for one. Their weights are learned.
compares: '对比|比较|相比|区别|差别|哪个|还是|\b(?:vs|versus|compar|differen|better)'
recommends: '推荐|预算|左右|以内|以下|什么车|哪款|\b(?:recommend|suggest|budget|under|best)'
