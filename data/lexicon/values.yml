# Values that answer a question of fact, as regular expressions over lower-cased, simplified, half-width text.
# A question gets the first measure that it is `asked` for. `given` has one pattern for each unit, whose group, if it has
# one, is the label. NUMBER stands for a number or a range. With `offered`, a value in the question may be the answer.
money:
  asked: '多少钱|多钱|价格|价位|优惠|费用|\b(?:cost|price)'
  given:
    - '[$£€]\s?NUMBER'
    - '(?![一二两三四五六七八九][元块])NUMBER\s?(?:多|来)?\s?(?:元|块|大洋|[$£€]|dollars|bucks|quid|euros?)'
    - '(?:优惠|落地|裸车|花了|收了|报价|价格|价位|费用|工时费?)[^\d,。一二两三四五六七八九十]{0,4}((?:\d{2,}|\d(?=[.万千w])|[一二两三四五六七八九十]+(?=[百千万]))[\d.一二两三四五六七八九十百千万w-]*+元?)(?!公里|款|年|km)'
pressure:
  asked: '胎压|气压|打多少气|\b(?:t[iy]re pressures?|psi)\b'
  given: ['(?<![\d.])[23]\.\d{1,2}(?:\s?[-~到至跟和]\s?[23]\.\d)?(?![\dtl升万])(?:\s?bar)?', 'NUMBER\s?psi', '(?<![\d.])2[0-9]0(?!\d)(?:\s?kpa)?']
fuel_use:
  asked: '油耗|几个油|多少个油|\b(?:mpg|mileage|fuel (?:economy|consumption))\b'
  given:
    - '(?<![\d.])(?:[4-9]|1\d|[五六七八九十])(?:\.\d{1,2})?(?:\s?[-~到至]\s?\d{1,2}(?:\.\d)?)?\s?(?:个油|个(?![月人小])|升|l(?:/100\w*)?\b)'
    - '(?:油耗|综合|市区|高速|平均|表显|百公里)[^\d,。]{0,4}((?:[4-9]|1\d)(?:\.\d{1,2})?)(?![\d.]|\s?[万年款月w%公])'
    - 'NUMBER\s?mpg'
distance:
  asked: '多少公里|几万|\bhow many (?:miles|km)'
  given: ['NUMBER\s?(?:公里|km\b|kilomet)', 'NUMBER\s?(?:miles|mi\b)']
interval:
  asked: '多久|多长时间|几年|周期|寿命|(?:什么|啥)时候|\b(?:how (?:often|long)|intervals?|when (?:should|to|do))\b'
  given: ['NUMBER\s?(?:公里|km\b|kilomet)', 'NUMBER\s?(?:miles|mi\b)', '(?<![\d.])(?:\d{1,2}(?:[-~到至]\d)?|[一二两三四五六七八半][到至]?[二两三四五六七八]?)\s?(?:年(?!款)|years?\b)', 'NUMBER\s?(?:个月|months?\b)']
volume:
  asked: '几升|多少升|加多少|容量|\b(?:capacity|how (?:much (?:oil|fluid|coolant)|many (?:quarts|lit)))'
  given: ['NUMBER\s?(?:升|l\b|lit[er]{2}s?\b)', 'NUMBER\s?(?:quarts?|qts?)\b']
oil_grade:
  asked: '(?:什么|啥|哪种|哪个).{0,6}机油|机油.{0,4}(?:标号|型号|粘度|什么|哪)|\b(?:what|which) (?:\w+ ){0,2}oil\b|\boil (?:type|grade|weight)|viscosity'
  given: ['(?<![\d.])(?:0|5|10|15|20)\s?w\s?[-/]?\s?[1-6][06](?!\d)']
  offered: true
fuel_grade:
  asked: '几号|多少号|(?:92|95).{0,4}(?:还是|或)|加(?:什么|啥)(?:汽)?油|\b(?:what|which) (?:gas|fuel|petrol|octane)'
  given: ['(?<![\d.不])(?:8[79]|9[1-8])(?![\d.%年款])(?:号|\s?octane)?']
  offered: true
torque:
  asked: '扭矩|扭力|力矩|\btorque'
  given: ['NUMBER\s?(?:n[ ·.-]?m\b|牛)', 'NUMBER\s?(?:f(?:oo)?t[ .-]*(?:lb|pound)s?|lbs?[ .-]*ft)']
