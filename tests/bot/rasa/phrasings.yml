# Model-written phrasings, none of them a training example.
questions:
  - help! Accord won't start
  - thanks for the add. Camry shudders at 40
  - how much play should a tie rod have
  - how much does a Civic weigh
  - first start of the day it rattles
  - second cylinder misfire
  - back brakes squeal
  - more vibration after new tires
  - restart takes three tries when hot
  - can I drive with a space saver on the front of a Golf for 300 miles
  - hello, anyone know where the cabin filter is
  - reset tpms
  - clear coat peeling
  - is the doohickey behind the glovebox supposed to be loose
  - 谢谢，迈腾还有点烧机油
  - 帮帮我，朗逸打不着火了
  - 第一个冬天就机油增多
  - 第二排座椅怎么放倒
  - 思域换一套减震多少钱
  - 朗逸保养一次多少钱
  - 返回出厂设置后车机黑屏
  - 重新启动后故障灯还亮
  - 你好，请问卡罗拉双擎油耗多少
  - 还有谁的帕萨特天窗漏水
  - 更多的是低速顿挫
  - 保养灯重置
  - who knows why the horn quit
  - lately my Golf stalls
  - the service agent says the pump is gone
  - 谁知道迈腾天窗漏水怎么修
  - 思域最近老是熄火
  - 换刹车片人工费太贵了
  - 那个小盖子掉了哪里有卖
name_car: [我开的车是帕萨特, 我家是卡罗拉, 17款思域, 本人迈腾车主, my car's a Camry, I drive a 2016 Accord, "It's an F150", got a Golf]
change_car: [那朗逸呢？, 卡罗拉也会这样吗, 要是换成思域呢, 帕萨特有同样的情况吗, 我说的是朗逸, how about a Golf then, and on the Camry, does the Accord get this too, same on a Civic, "oops, I meant Camry"]
clear_car: [不限制车型, 看看全部的车, 把车型去掉吧, 其他车型呢, show it for all cars, clear my car, forget about the model, any vehicle]
list_problems: [迈腾的通病有哪些, 思域有啥常见毛病, 朗逸都有什么问题, what are common Camry problems, known problems of the Golf, what goes wrong with the Civic most]
report_trouble: [我车坏了, 我的迈腾出问题了, 车子有点故障, 有个问题请教, my truck has an issue, something is wrong with the Camry, I've got car problems]
narrow: [只有早上冷车才会, 主要在过坎的时候, 下雨天特别明显, 是右前轮那里, 火花塞上个月刚换过, 热车以后就没有了, 打方向时, it's only over speed bumps, mostly when it rains, just at idle, I changed the coils already, seems to come from the rear wheel, only in the winter though]
choose: [第2条, 看下第三个, 我要第一个, 打开最后一个, 第二个呢, let me see the third one, second one please, open number 3, what's the first one about]
choose_solution: [看第二个方案, 第一种办法, 第三个原因是什么, show the second solution, open the third cause, first fix please]
show_source: [看下原帖, 原帖链接发一下, 出处, 第一个帖子看看, show me the original thread, where's the source, link please, open the third post]
ask_price: [多少钱啊, 修这个要多少钱, 大概得花多少钱, 费用大概多少, 会不会很贵, 第二个要多少钱, how much would it cost, what's the cost, how much is that, is this expensive to fix, what did it cost them, how much for the second one]
ask_if_safe: [还能继续开么, 这车还能上路吗, 开着会有危险吗, 这个严重么, 能不能先不修, 这属于正常吗, can I drive it, is this safe, is it dangerous to keep driving, ok to drive, is this normal, do I have to stop driving]
rule_out: [这个试了没用, 换过了还是一样, 还是不行, that made no difference, "I did that, no luck", it did not work]
more: [还有么, 还有其他的吗, 再多给点, 更多的方案, 有其他原因吗, show me more, any others, what other causes are there, more options, got anything else]
back: [返回上一页, 回上一步, 退回上一级, 回去吧, go back please, back to list, previous one, take me back one step]
help: [你能做啥, 怎么使用, 你都会些什么, 帮助一下, what can you help with, how do you work, how do I use you, help me out]
greet: [你好啊, 在吗在吗, 嗨你好, hello there, hey bot, morning]
thank: [谢谢哈, 多谢了, 感谢你的帮助, 好的，感谢, thank you very much, thanks a bunch, that was really helpful, ok bye]
acknowledge: [好的好的, 明白, 哦哦, ok got it, okay then, oh I see]
start_over: [重新开始吧, 从头来, 我们重来, let's start over, start all over again, reset everything]
ask_for_person: [帮我转一下人工, 我想找人工客服, 请给我转人工吧, I want a human, can I talk to an agent, speak to a real person please]
complain: [这回答没帮助, 你答错了, that was not helpful, this is not what I asked]
list_checks: [还需要检查哪里, 顺便还该查什么, what else should I inspect, anything else I should check]
list_experts: [这个问题问谁好, 谁最懂这个, 谁比较懂刹车, who do I ask about this, who knows about the clutch, any experts on this]
list_rising: [博越最近有哪些毛病, 最近哪些问题变多了, 近期有什么问题, what's trending on the Camry, any rising issues lately, what are the latest problems]
recommend_threads: [给我推荐点帖子, 有什么帖子值得看, recommend a few threads, something for me to read]
cannot_tell: [两个都有, 我也不确定, I am not sure, I can't tell]
