# Verdicts that hold for any aspect. Model-written plain words, in folded text.
good: [好, 不错, 满意, 棒, 赞, 给力, 优秀, 出色, 完美, 一流, 没得说, 没的说, 没话说, 杠杠, 惊喜, 牛, 无敌, 靠谱, 喜欢, 理想, 到位, 爽,
  good, great, excellent, amazing, awesome, fantastic, superb, nice, solid, impressive, outstanding, terrific, wonderful]
bad: [差, 差劲, 不行, 垃圾, 烂, 糟糕, 失望, 坑, 坑爹, 渣, 不咋地, 不咋样, 不怎么样, 硬伤, 短板, 受不了, 无语, 堪忧, 不敢恭维,
  bad, poor, terrible, awful, horrible, lousy, junk, garbage, trash, crap, disappointing, mediocre, sucks]
middling: [还可以, 一般, 一般般, 还行, 凑合, 中规中矩, 能接受, 可以接受, 过得去, 马马虎虎, average, okay, ok, decent, adequate, acceptable, so so]
