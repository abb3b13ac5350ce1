# Subjects of questions of fact and opinion. The first name of each language is the label.
# `of` names the more general term. `in_words` marks a subject that no part or repair answers, and `per_model` one on
# which another model's threads say nothing.

# Money
price: {zh: [价格, 多少钱, 落地, 落地价, 裸车, 裸车价, 报价, 价位, 价钱, 费用, 售价, 指导价], en: [price, cost, pricing, MSRP, out the door, how much is, how much does, how much would, how much should], in_words: true, per_model: true}
discount: {zh: [优惠, 降价, 折扣, 补贴, 赠品], en: [discount, rebate, incentive], of: price, in_words: true, per_model: true}
value_for_money: {zh: [性价比, 划算, 值得买, 值不值], en: [value for money, good deal, worth buying], of: price, in_words: true, per_model: true}
labor_cost: {zh: [工时费, 手工费], en: [labor cost, labour cost, labor rate], of: price}
insurance: {zh: [保险, 车险, 交强险, 商业险, 全险, 续保, 理赔, 保费, 出险, 定损, 三者险], en: [insurance, insurer, deductible, totaled, totalled, write off, written off], in_words: true}
finance: {zh: [贷款, 分期, 首付, 月供, 按揭, 利息, 免息, 全款, 车贷], en: [finance, financing, loan, lease, down payment, monthly payment, interest rate], in_words: true}
tax: {zh: [购置税, 车船税], en: [tax, road tax], in_words: true}
resale: {zh: [保值率, 保值, 残值, 贬值, 置换, 卖车], en: [resale value, resale, depreciation, trade in], in_words: true, per_model: true}

# Buying and papers
used_car: {zh: [二手车, 二手, 事故车, 泡水车], en: [used car, second hand, secondhand, pre owned, salvage title, rebuilt title, pre purchase inspection], in_words: true}
delivery: {zh: [提车, 订车, 现车, 等车, 验车, 库存车, 定金, 订金], en: [taking delivery, delivery time, waiting list], in_words: true}
trim_level: {zh: [配置, 高配, 低配, 中配, 顶配, 减配, 标配, 选装], en: [trim level, base model, top trim, option package], in_words: true, per_model: true}
facelift: {zh: [改款, 换代, 新款, 上市], en: [facelift, redesign, next generation, new model], in_words: true, per_model: true}
registration: {zh: [上牌, 牌照, 车牌, 临牌, 过户, 上户], en: [registration, license plate, number plate, title transfer], in_words: true}
inspection: {zh: [年检, 年审, 审车, 检车], en: [annual inspection, MOT, state inspection, smog check, smog test, emissions test, safety inspection, pass inspection]}
emission_standard: {zh: [排放标准, 国五, 国六, 国四, 国5, 国6], en: [emission standard, Euro 5, Euro 6, ULEZ], in_words: true}

# Running the car
fuel_economy: {zh: [油耗, 省油, 百公里油耗, 几个油, 多少个油, 燃油经济性, 节油], en: [fuel economy, mpg, gas mileage, fuel consumption, fuel efficiency, fuel mileage, miles per gallon, fuel efficient]}
driving_range: {zh: [续航, 续航里程, 电耗], en: [driving range, EV range, miles per charge, miles per tank], in_words: true, per_model: true}
fuel_grade: {zh: [汽油标号, 92号, 95号, 93号, 97号, 98号, 加92, 加95, 加98, 几号油, 几号汽油, 乙醇汽油, 辛烷值], en: [fuel grade, octane, premium gas, premium fuel, regular gas, unleaded, ethanol, E85, E10], in_words: true}
oil_grade: {zh: [机油标号, 机油型号, 粘度, 黏度, 什么机油, 哪种机油], en: [oil grade, viscosity, oil weight, oil type, which oil, what oil, thicker oil, thinner oil]}
servicing: {zh: [保养, 小保养, 保养周期, 养护, 保养手册], en: [servicing, maintenance, service interval, maintenance schedule, service schedule, service history]}
first_service: {zh: [首保, 二保, 首次保养, 第一次保养], en: [first service], of: servicing}
service_reminder: {zh: [保养提示, 保养灯, 保养提醒, 保养归零, 保养复位, 小扳手, 机油寿命, 保养灯归零, 扳手灯], en: [service reminder, maintenance light, service light, maintenance required, oil life, wrench light, maintenance minder, spanner light], of: servicing}
tire_size: {zh: [轮胎尺寸, 轮胎规格, 轮胎型号, 轮毂尺寸, 扁平比], en: [tire size, tyre size, wheel size, rim size, bolt pattern, offset]}
spare_parts: {zh: [配件, 原厂件, 副厂件, 副厂], en: [spare parts, OEM part, aftermarket part, genuine part]}
modification: {zh: [改装, 加装, 刷ECU, 刷一阶], en: [modification, mod, modding, modify, retrofit, remap, tuning, lift kit, lowering]}
towing: {zh: [拖车, 拖挂, 拖车钩], en: [towing, towing capacity, trailer, tow hitch, tow bar, caravan]}
off_road: {zh: [越野, 通过性, 离地间隙], en: [off-road, offroad, off roading, ground clearance]}
road_trip: {zh: [长途, 自驾游], en: [road trip, long trip, long distance]}
drive_mode: {zh: [驾驶模式, 运动模式, 经济模式, S挡, S档, ECO, 雪地模式, 手动模式], en: [drive mode, sport mode, eco mode, overdrive, manual mode]}

# What the car is like
space: {zh: [空间, 后排空间, 轴距], en: [space, legroom, leg room, headroom, cargo space, roomy, spacious], in_words: true, per_model: true}
power: {zh: [动力, 马力, 扭矩, 推背感, 百公里加速], en: [performance, horsepower, horse power, bhp]}
comfort: {zh: [舒适性, 舒适, 舒适度], en: [comfort, comfortable, ride quality], in_words: true, per_model: true}
handling: {zh: [操控, 操控性, 侧倾, 驾驶感受], en: [handling, body roll, understeer, oversteer], in_words: true, per_model: true}
reliability: {zh: [可靠性, 质量, 耐用, 故障率, 小毛病, 通病, 品控, 做工], en: [reliability, reliable, unreliable, dependable, durability, common problem, build quality, longevity]}
lifespan: {zh: [寿命, 使用寿命, 多久换, 多久更换, 多少公里换, 多少公里更换, 更换周期], en: [lifespan, life span, life expectancy, how often, change interval]}
crash_safety: {zh: [安全性, 碰撞测试, 防撞梁], en: [crash safety, safety rating, crash test, NCAP, IIHS], in_words: true, per_model: true}
looks: {zh: [外观, 颜值, 外形, 造型], en: [styling, appearance], in_words: true, per_model: true}
color: {zh: [颜色], en: [paint color, paint colour, paint code], of: looks, in_words: true, per_model: true}
gearbox_type: {zh: [手动还是自动, 自动还是手动], en: [manual or automatic, automatic or manual, manual vs automatic], in_words: true}
