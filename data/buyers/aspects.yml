# The respects in which owners judge a car. Model-written plain words, in folded text.
#   names          what the respect is called; a verdict of verdicts.yml beside one is an opinion
#   good, bad      verdicts that hold for this respect alone: 大 praises space and blames fuel use
#   praise, blame  words that are an opinion by themselves
#   asked          further words by which a question names the respect
#   decoys         longer words that hold a name and mean something else
fuel_economy:
  label: {zh: 油耗, en: Fuel economy}
  names: [油耗, 燃油经济性, mpg, gas mileage, fuel economy, fuel mileage, fuel efficiency, fuel consumption, on gas, on fuel]
  good: [低, 省, 小, 少, 经济, cheap, easy]
  bad: [高, 大, 费, 吓人, 恐怖, 爆表, 离谱, hard, heavy]
  praise: [省油, fuel efficient, economical, frugal, sips gas, sips fuel]
  blame: [费油, 油老虎, gas guzzler, guzzles, thirsty]
  asked: [节油, 耗油, 耗油量, 更省, efficient, mileage]
  decoys: [机油耗, 最高油耗, 最低油耗, 节油器, 省油的灯, 瞬时油耗, 怠速油耗]
space:
  label: {zh: 空间, en: Space}
  names: [空间, 后排, 后备箱, legroom, leg room, headroom, cargo space, trunk space, trunk, back seat, rear seat, interior space]
  good: [大, 宽敞, 足, 充足, 充裕, 宽裕, 够用, 能装, roomy, spacious, huge, big, large, generous, plenty of, lots of, tons of]
  bad: [小, 挤, 窄, 局促, 压抑, cramped, small, tight, tiny]
  praise: [宽敞, roomy, spacious]
  blame: [cramped]
  asked: [space, room, bigger, roomier]
  decoys: [空间不足, 存储空间, 内存空间, 优惠空间, 降价空间, 改装空间, 提升空间, qq空间, 后备箱垫]
power:
  label: {zh: 动力, en: Power}
  names: [动力, 提速, 加速, 推背感, acceleration, horsepower, power, pickup]
  good: [强, 足, 猛, 快, 强劲, 充沛, 充足, 十足, 够用, 澎湃, 迅猛, 有劲, strong, quick, plenty of, lots of]
  bad: [弱, 肉, 慢, 不足, 无力, 迟钝, weak, slow, lacking]
  praise: [peppy, zippy]
  blame: [underpowered, gutless]
  asked: [更快, faster, quicker, powerful, performance]
  decoys: [混合动力, 动力电池, 加速踏板, power steering, power window, power windows, power seats, pickup truck]
comfort:
  label: {zh: 舒适性, en: Comfort}
  names: [舒适性, 舒适度, 座椅, 悬挂, 悬架, 减震, 避震, 滤震, 坐着, 坐起来, 乘坐, ride quality, ride, seats, comfort]
  good: [舒服, 舒适, 高, comfortable, comfy, smooth, soft, supportive]
  bad: [硬, 颠, 累, 难受, uncomfortable, harsh, stiff, rough, bumpy]
  praise: [comfortable, comfy]
  blame: [uncomfortable]
  asked: [舒服, 舒适]
  decoys: [安全座椅, 儿童座椅, comfortable with, comfortable doing, feel comfortable, comfortable working]
quietness:
  label: {zh: 隔音, en: Quietness}
  names: [隔音, 静音, 静谧性, 噪音, 噪声, 胎噪, 风噪, 路噪, road noise, wind noise, cabin noise, sound insulation, cabin]
  good: [小, 低, 安静, quiet, low, little]
  bad: [大, 吵, 明显, 严重, loud, noisy, a lot of, lots of, too much]
  asked: [安静, quiet, quieter, noisy]
  decoys: [隔音棉, 隔音条, 静音轮胎, 静音胎, cabin filter, cabin air]
handling:
  label: {zh: 操控, en: Handling}
  names: [操控, 操控性, 操控感, 底盘, 驾驶感受, 驾驶感, 指向, handling, handles, steering feel]
  good: [稳, 扎实, 精准, 灵活, 稳健, 沉稳, 紧凑, sharp, well, precise]
  bad: [散, 松散, 飘, vague, numb, sloppy, poorly]
  praise: [很好开, 真好开, 挺好开, 特别好开, 非常好开, 确实好开, fun to drive]
  blame: [难开, boring to drive]
  asked: [好开, fun]
  decoys: [底盘装甲, door handles]
gearbox:
  label: {zh: 变速箱, en: Gearbox}
  names: [变速箱, 换挡, 换档, 双离合, transmission, transmissions, gearbox, cvt, cvts, shifter]
  good: [平顺, 顺畅, 顺滑, 聪明, 顺, smooth]
  bad: [顿挫, 生涩, 傻, 迟钝, jerky, clunky, weak]
reliability:
  label: {zh: 可靠性, en: Reliability}
  names: [质量, 品质, 品控, 可靠性, reliability, build quality]
  good: [稳定, 过硬, 高, legendary]
  bad: [堪忧]
  praise: [耐用, 皮实, 省心, 没啥毛病, 没什么毛病, 没出过毛病, 没出过问题, 小毛病少, 零故障, 故障率低, reliable, dependable, bulletproof, bullet proof, indestructible, trouble free, last forever, lasts forever, run forever, runs forever, never let me down]
  blame: [小毛病多, 毛病多, 毛病真多, 毛病太多, 毛病不断, 问题不断, 问题真多, 问题太多, 小问题多, 故障率高, unreliable, money pit, money pits, nothing but problems, nothing but trouble]
  asked: [可靠, 靠谱, 小毛病, 毛病少, 故障率, durable, last longer, lasts longer]
  decoys: [空气质量, 服务质量, 整备质量, 机油质量, 汽油质量, 质量问题, reliable mechanic, reliable shop, reliable source]
looks:
  label: {zh: 外观, en: Looks}
  names: [外观, 颜值, 外形, 造型, 前脸, styling, exterior]
  good: [高, 帅, 帅气, 好看, 漂亮, 大气, 霸气, 时尚, 耐看, 爆表, 拉风, 动感, 美, sharp, beautiful, gorgeous]
  bad: [丑, 难看, 低, 老气, 土, ugly, bland, dated, boring]
  praise: [good looking]
  asked: [好看, looks]
interior:
  label: {zh: 内饰, en: Interior}
  names: [内饰, 做工, 用料, interior]
  good: [精致, 豪华, 高档, 上档次, 有档次, 漂亮, 好看, 大气, 精细, 扎实, 厚道, 足, upscale]
  bad: [粗糙, 廉价, 简陋, 塑料感, 寒酸, 丑, low, cheap, plasticky, dated]
equipment:
  label: {zh: 配置, en: Equipment}
  names: [配置, 车机, 智能系统, 互联网系统, 斑马系统, infotainment, features]
  good: [高, 丰富, 齐全, 全, 多, 实用, 好用, 强大, 流畅, 厚道, plenty of, lots of]
  bad: [低, 少, 寒酸, 卡, 难用, 简陋, laggy, slow, dated]
  decoys: [最高配置, 最低配置]
value:
  label: {zh: 性价比, en: Value}
  names: [性价比, value for money]
  good: [高]
  bad: [低]
  praise: [物有所值, 物超所值, 经济实惠, 价廉物美, 物美价廉, affordable]
  blame: [overpriced]
  asked: [划算, value]
running_costs:
  label: {zh: 养车费用, en: Running costs}
  names: [保养费用, 保养费, 保养成本, 养车成本, 用车成本, 养车, 保养, maintenance costs, running costs, maintenance, parts]
  good: [便宜, 低, 实惠, cheap, low, inexpensive]
  bad: [贵, 高, expensive, pricey, high]
  praise: [cheap to maintain, cheap to run, cheap to fix, cheap to own, easy to work on, easy to maintain]
  blame: [expensive to maintain, expensive to fix, expensive to repair, expensive to own]
  asked: [cheaper to maintain, cheaper to run, cheaper to own]
  own_verdicts_only: true
resale:
  label: {zh: 保值, en: Resale value}
  names: [保值率, resale value, resale]
  good: [高, high, strong]
  bad: [低, low]
  praise: [保值, holds its value, hold their value, holds value, hold value]
  blame: [掉价快, 贬值快, depreciates fast]
safety:
  label: {zh: 安全性, en: Safety}
  names: [安全性, 安全性能, 安全配置, 安全系数, safety rating, safety ratings, crash test]
  good: [高, 齐全, 丰富, high, top]
  bad: [低, low]
  asked: [安全, safe, safer, safety]
# A car's own name counts as a name of this one.
overall:
  label: {zh: 总体评价, en: Overall}
  names: [这车, 这款车, 此车, 这台车, 车子, 总体, 整体, 总的来说, 总体来说, this car, the car, these cars]
  praise: [值得购买, 值得入手, 值得推荐, 没选错, 没买错, no regrets]
  blame: [后悔买, 买后悔了, 肠子都悔青, regret buying]
