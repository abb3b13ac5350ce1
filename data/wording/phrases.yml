# What users type, in lower case and simplified characters.

# A regular expression for each place in a list. -1 is the last.
ordinals:
  1: '第[一1]|头一?个|方案[一1]|\b(first(?! car| time)|1st|top one)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(1|one)\b'
  2: '第[二两2]|方案[二2]|\b(second|2nd)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(2|two)\b'
  3: '第[三3]|方案[三3]|\b(third|3rd)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(3|three)\b'
  4: '第[四4]|方案[四4]|\b(fourth|4th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(4|four)\b'
  5: '第[五5]|方案[五5]|\b(fifth|5th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(5|five)\b'
  6: '第[六6]|方案[六6]|\b(sixth|6th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(6|six)\b'
  7: '第[七7]|方案[七7]|\b(seventh|7th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(7|seven)\b'
  8: '第[八8]|方案[八8]|\b(eighth|8th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(8|eight)\b'
  -1: '最后[一那]?[个条项种帖]|\b(last|bottom) (one|option|item|solution|fix|cause|answer|thread|post)\b'

# Latin words that Chinese speakers type too. A message of only these, cars and numbers keeps the language.
neutral_words: [
  ok, okay, k, hi, abs, esp, esc, epc, eps, ecu, obd, egr, pcv, dpf, gpf, tpms, acc, cvt, dsg, dct, at, mt, amt,
  led, usb, gps, etc, app, carplay, carlife, tsi, tfsi, gti, suv, mpv, ev, phev, eco, auto, hold, autohold, vin,
]

# Single words that name a condition of the lexicon only in reply to the bot's own question.
short_replies:
  cold_engine: [cold, 冷, 凉]
  warm_engine: [warm, hot, 热]
  starting_up: [start, starting]
  shutting_down: [after, "off"]
  high_revs: [high, 高]
  low_revs: [low, 低]
  high_speed: [high, fast, 高, 快]
  low_speed: [low, slow, 低, 慢]
  clutch_down: [pressed, 踩]
  clutch_up: [released, releasing, 松]
  uphill: [up, 上]
  downhill: [down, 下]

# These open a question of its own, as a question mark does.
own_question:
  - '请问|请教|咨询|求助|关于|为什么|为啥|怎么|咋|啥情况|什么情况|(?<!没)(?<!没有)问题'
  - '^(?:how|why|what|which|where|when (?:do|does|should|to)|should|can|does|do|is|are)\b|\b(?:question|advice)\b|(?<!no )\b(?:issue|problem)s?\W*$'
# Beside a part, these ask whether it is the cause.
guess:
  - '^那?这?(?:是不是|会不会是?|可能是|有没有可能是?|难道是|该不会是)(?![该要得能需可])|(?:的问题|的原因|的事|引起的|导致的)[吗么吧]'
  - '^(?:so |and |or )?(?:(?:could|might|can|would) (?:it|this|that) be|is it (?:the|my|a|an)|maybe|perhaps)\b'
# Thanks with one of these are a vote for the open answer.
helpful:
  - '有用|有帮助|帮大忙|管用'
  - '\b(?:helpful|useful|that help(?:s|ed))\b'
# Beside a car or a term, these ask for members to turn to. "Who knows why it stalls?" asks about the stalling.
experts:
  - '(?:谁|哪位|哪些人|哪些车友)(?:比较|最|更)?(?:懂|了解|熟悉|擅长|在行)(?!.*(?:怎么|为什么|什么原因|咋))|[问找]谁|请教谁|专家|达人|(?:哪些|推荐|找).{0,12}(?:高手|大神)|(?:高手|大神)(?:有哪些|是谁)'
  - '\bwho\b.{0,20}\b(?:about|ask)\b|\b(?:experts?|specialists?|gurus?|members)\b'
# Beside one car, these set it against the car under discussion.
against:
  - '^那?(?:它|这车)?(?:[和跟与].{0,12}(?:比|哪个|呢|怎么选)|对比|比起|相比|比 )'
  - '^(?:and |or |what about |how about )?(?:vs|versus|against)\b|\bcompared? (?:it )?(?:to|with)\b|\bthan\b'
# With a question open, these make "how is that car?" a change of car, and no request for owners' opinions.
and_then:
  - '^(?:那|换成|要是|如果)'
  - '^(?:ok |okay )?(?:and|what about|how about)\b'
# These stand for the car under discussion.
this_car:
  - '[这那][个款台辆]?车'
  - '\b(?:this|that) (?:car|truck|model)\b|\bit\b'
