# What owners notice when something is wrong. The first name of each language is the label.
# `of` names the more general term; `safety` marks what must be checked before driving, and children inherit it.

# Noises
noise: {zh: [异响, 响, 噪音, 噪声, 响声, 异音, 杂音, 声音大, 声音很大, 声音太大, 声音好大, 声音变大, 声音特别大, 声音比较大, 声音有点大, 声大, 声很大, 声太大, 怪声, 怪响, 什么声音, 啥声音, 有声音, 声音异常, 声音不对, 很吵, 太吵, 异常声音, 声响, 嗓音, 躁音, 异想, 异晌, 声音不正常, 声音比较吵], en: [noise, noisy, loud, louder, weird sound, strange sound, odd sound, funny sound, this sound, that sound, a sound, sound coming, sound from, suspicious sound]}
clunk: {zh: [咯噔响, 咯噔, 咯噔咯噔, 格登, 嘎噔, 咔噔, 咯蹬, 咣当, 哐当, 咚咚, 咚咚响, 哐哐, 咣咣, 噔噔, 咕咚, 咕噜, 咯咯, 撞击声, 闷响, 吭吭, 噔的一声, 咚的一声, 咚一声, 哐的一声, 咣的一声, 咯登, 格噔, 嘎登], en: [clunk, clunky, clonk, thunk, thud, thump, clank, bang], of: noise}
squeal: {zh: [尖叫声, 尖叫, 啸叫, 尖啸, 刺耳, 吱吱, 吱吱响, 叽叽, 唧唧], en: [squeal, screech, squeak, squeaky, chirp, shriek, squeel], of: noise}
creak: {zh: [咯吱响, 咯吱, 嘎吱, 吱嘎, 吱呀, 吱扭, 嘎嘎], en: [creak, creaky, groan, moan], of: noise}
grind: {zh: [摩擦声, 磨擦声, 金属摩擦, 沙沙, 沙沙响, 嚓嚓, 刮擦声, 打齿], en: [grinding, grind, scraping, grating, crunch, metal on metal, rubbing], of: noise}
rattle: {zh: [哗啦响, 哗啦, 哗哗, 啦啦响, 嘎啦, 咔啦, 卡啦, 叮当, 叮叮, 松散声], en: [rattle, rattly, clatter, jingle], of: noise}
tick: {zh: [哒哒响, 哒哒, 嗒嗒, 达达声, 滴答, 嘀嗒, 哒哒声], en: [ticking, tick, tapping], of: noise}
click: {zh: [咔咔响, 咔咔, 咔哒, 咔嗒, 咔嚓, 卡卡响, 嘎达, 嘎哒, 吧嗒, 啪啪], en: [clicking, click, clack], of: noise}
pop: {zh: [嘣嘣响, 嘣嘣, 砰砰, 嘭嘭, 嘎嘣], en: [popping, popping noise, popping sound, loud pop], of: noise}
hum: {zh: [嗡嗡响, 嗡嗡, 嗡鸣, 轰鸣, 轰轰, 隆隆, 共鸣, 低频噪音], en: [humming, hum, drone, rumble, roar, growl], of: noise}
whine: {zh: [呜呜响, 呜呜, 嗷嗷, 嘤嘤], en: [whine, howl, whir, whirr], of: noise}
buzz: {zh: [滋滋响, 滋滋, 兹兹, 电流声], en: [buzzing, buzz, crackle], of: noise}
knock: {zh: [敲击声, 敲缸, 爆震, 当当响, 铛铛], en: [knocking, knock, rod knock, pinging, pinking, detonation, piston slap], of: noise}
hiss: {zh: [嘶嘶声, 嘶嘶, 呲呲, 丝丝声, 漏气声, 气流声], en: [hissing, hiss, whoosh], of: noise}
whistle: {zh: [口哨声, 哨声, 哨音, 吹哨], en: [whistling, whistle], of: noise}
gurgle: {zh: [流水声, 水流声, 水声, 咕嘟], en: [gurgling, gurgle, slosh], of: noise}
wind_noise: {zh: [风噪, 风声, 风躁], en: [wind noise], of: noise}
road_noise: {zh: [胎噪, 路噪, 胎躁, 路躁], en: [road noise], of: noise}
beeping: {zh: [报警声, 滴滴响, 滴滴声, 嘀嘀, 蜂鸣, 提示音], en: [beeping, beep, chime], of: noise}
backfire: {zh: [放炮, 回火], en: [backfire, back fire], of: noise}

# Shaking
shaking: {zh: [抖动, 抖, 震动, 振动, 发抖, 颤抖, 颤动, 哆嗦, 震手, 麻手, 麻脚], en: [shaking, shake, shook, shaky, shakey, vibrate, vibration, shudder, judder, tremble]}
wobble: {zh: [摆动, 摆振, 晃动, 摇晃, 左右晃, 发摆], en: [wobble, wobbly, shimmy, death wobble], of: shaking}
resonance: {zh: [共振, 共震], en: [resonance, resonate], of: shaking}
pulsation: {zh: [弹脚, 顶脚], en: [pulsation, pulsate, pulsing], of: shaking}
rough_idle: {zh: [怠速不稳, 怠速不稳定, 怠速忽高忽低, 游车, 转速不稳, 转速忽高忽低, 转速波动, 转速上下, 怠速上下浮动, 转速上下浮动, 转速上下跳, 转速表上下摆动, 怠速忽上忽下], en: [rough idle, rough idling, idles rough, idling rough, idle rough, idle is rough, idles roughly, runs rough, running rough, run rough, erratic idle, unstable idle, hunting idle, idle surge, fluctuating idle, fluctuating rpm, rpm fluctuate, lumpy idle, rpm goes up and down, rpms go up and down, rpm going up and down, revs go up and down, revs up and down, idle goes up and down, rpm bouncing, rpms bouncing, rpm bounces, idle fluctuates, idle hunts, idles up and down], of: shaking}

# Starting and running
no_start: {zh: [打不着火, 打不着, 打不着车, 打不燃, 打不起火, 打不了火, 无法启动, 无法起动, 不能启动, 不能正常启动, 无法正常启动, 启动不了, 启动不起来, 启动不着, 启动失败, 发动不了, 发动不起来, 发动不着, 点不着火, 点不着, 点不了火, 不着车, 不着火, 着不了车, 不启动, 趴窝, 启不动, 起动不了, 打不找火, 打不着了, 打火不着, 启动不了车, 点不燃], en: [won't start, wouldn't start, doesn't start, didn't start, can't start, cannot start, couldn't start, will not start, would not start, does not start, did not start, not starting, isn't starting, no start, non start, fails to start, failed to start, refuses to start, unable to start, won't fire, won't restart, won't even start, doesn't want to start, no longer starts]}
no_crank: {zh: [打火没反应, 启动没反应, 点火没反应, 打火无反应, 启动无反应], en: [won't crank, no crank, doesn't crank, not cranking, will not crank, does not crank, won't turn over, doesn't turn over, not turning over, wouldn't turn over, will not turn over, won't crank over, won't even crank], of: no_start}
no_spark: {zh: [不点火, 不跳火, 没有高压火], en: [no spark, weak spark], of: no_start}
hard_start: {zh: [启动困难, 难启动, 不好启动, 不好打火, 不好着车, 不好打着, 打火困难, 点火困难, 难打火, 难着车, 启动慢, 启动时间长, 启动延迟, 启动无力, 二次点火, 启动费劲, 打火费劲, 打好几次, 不容易启动, 不易启动], en: [hard starting, hard start, hard to start, difficult to start, trouble starting, difficulty starting, struggles to start, struggling to start, slow to start, slow crank, cranks slowly, long crank, rough start, starting problem, starting issue]}
stalling: {zh: [自动熄火, 熄火, 突然熄火, 灭车, 灭火, 憋熄火, 憋灭, 死火, 息火], en: [stalling, stall, cuts out, cutting out, shuts off, shutting off, shuts down, dies, conk out, won't stay running, won't idle, died, dying]}
misfire: {zh: [缺缸, 不发火, 失火, 缺火, 断火, 断缸, 突突, 不发火, 缸不工作, 工作不良], en: [misfire, missfire, miss fire, mis fire, sputter, splutter]}
jerking: {zh: [顿挫, 顿挫感, 闯动, 闯档, 闯挡, 耸车, 耸动, 窜车, 窜动, 前窜, 蹿车, 挫车, 搓车, 坐车感, 一顿一顿, 一窜一窜, 一冲一冲, 冲击感, 拖拽感, 发冲, 耸一下, 闯一下, 顿一下, 顿车, 发顿, 顿错], en: [jerking, jerk, jerky, jolt, lurch, bucking, stutter, surge, hard shift, harsh shift, rough shift, shifts hard, shifting hard, kangaroo]}
power_loss: {zh: [动力不足, 无力, 没劲, 没力, 没有力, 没动力, 没有动力, 动力下降, 失去动力, 动力中断, 提速慢, 不提速, 加不起速, 加不上油, 加油不走, 跑不动, 跑不起来, 乏力, 失速, 加不起油, 加速慢, 提不起速, 提不上速, 丧失动力, 动力差, 动力弱, 不走道, 提速无力, 没什么劲], en: [loss of power, power loss, lose power, loses power, losing power, lost power, lack of power, lacks power, low power, down on power, reduced power, sluggish, poor acceleration, slow acceleration, won't accelerate, not accelerating, bog, bogs down, no power when accelerating, no acceleration, slow to accelerate, struggles uphill, struggles to accelerate, feels underpowered, gutless]}
hesitation: {zh: [迟滞, 反应慢, 反应迟钝, 发闷], en: [hesitation, hesitate, stumble, flat spot], of: power_loss}
limp_mode: {zh: [跛行模式, 跛行, 锁档, 锁挡], en: [limp mode, limp home mode], of: power_loss}
high_idle: {zh: [转速高, 怠速高, 怠速过高, 怠速偏高, 怠速太高, 转速过高, 转速偏高, 转速很高, 转速下不来], en: [high idle, idles high, idling high, fast idle, rev hang]}
low_idle: {zh: [怠速低, 怠速过低, 怠速偏低, 转速低, 掉转速], en: [low idle, idles low, idling low, rpm drop, rpms drop]}
running_rich: {zh: [混合气过浓, 混合气浓], en: [running rich, runs rich, too rich, rich condition]}
running_lean: {zh: [混合气过稀, 混合气稀], en: [running lean, runs lean, too lean, lean condition, lean code]}
high_fuel_use: {zh: [油耗高, 费油, 油耗大, 油耗偏高, 油耗太高, 油耗过高, 油耗很高, 油耗好高, 油耗有点高, 油耗这么高, 油耗增加, 油耗变高, 油耗升高, 高油耗, 耗油, 油老虎, 油耗特别高, 油耗比较高, 油耗那么高, 油耗很大, 油耗太大, 油耗增大, 油耗变大, 油耗突然增高], en: [poor mileage, poor gas mileage, bad gas mileage, bad mileage, low mpg, bad mpg, poor mpg, terrible mpg, poor fuel economy, bad fuel economy, high fuel consumption, gas guzzler, thirsty, bad fuel mileage, poor fuel mileage, worse mpg, terrible gas mileage], of: fuel_economy}
low_compression: {zh: [缸压低, 缸压不足, 缸压不够], en: [low compression, no compression, lost compression]}
seized: {zh: [抱死, 卡死, 拉缸, 抱瓦, 爆缸], en: [seized, seize, locked up, locks up, locking up]}
breakdown: {zh: [抛锚, 坏在路上], en: [breakdown, broke down, broken down, stranded]}
failed_emissions: {zh: [尾气超标, 尾气不合格, 尾气不过, 尾气不达标, 排放超标], en: [failed emissions, failed smog, failing emissions, fail emissions, high emissions]}

# Leaks and fluids
leak: {zh: [渗漏, 泄漏, 泄露, 漏, 漏液, 滴漏], en: [leak, leaky, leakage, drip, seep, seepage, weep, puddle]}
oil_leak: {zh: [漏油, 渗油, 漏机油, 渗机油, 滴油, 油渍, 油迹, 甩油, 地上有油, 车底有油], en: [oil leak, leaks oil, leaking oil, leak oil, leaked oil, dripping oil, oil is leaking, oil spot, oil on driveway, oil on the driveway, oil on my driveway, oil on the ground, oil under the car, oil under my car, oil puddle, oil stain], of: leak}
coolant_leak: {zh: [漏防冻液, 漏冷却液, 防冻液漏, 冷却液漏, 防冻液泄漏, 冷却液泄漏, 防冻液渗漏], en: [coolant leak, leaks coolant, leaking coolant, leak coolant, antifreeze leak, leaking antifreeze], of: leak}
coolant_loss: {zh: [防冻液减少, 防冻液少, 冷却液减少, 冷却液少, 缺防冻液, 少防冻液, 缺冷却液, 亏水, 缺水, 防冻液消耗, 冷却液消耗, 防冻液下降, 冷却液下降], en: [coolant loss, losing coolant, loses coolant, lost coolant, low coolant, low on coolant, coolant disappears, coolant disappearing, coolant keeps dropping, coolant level dropping, using coolant, losing antifreeze], of: leak}
fuel_leak: {zh: [漏汽油, 漏柴油, 汽油泄漏, 燃油泄漏, 油箱漏油], en: [fuel leak, gas leak, petrol leak, diesel leak, leaking fuel, leaking gas, leaking petrol, leaks gas, leaks fuel], of: leak, safety: true}
water_leak: {zh: [漏水, 渗水, 进水, 漏雨, 滴水, 积水, 存水, 地毯湿, 脚垫湿, 脚垫下有水], en: [water leak, leaking water, leaks water, water ingress, water intrusion, wet carpet, wet floor, water in the footwell, water on the floor, water on floor, water on passenger floor, water on the passenger floor, water in the floorboard, water in floorboard, water in the trunk, water in trunk, water in my trunk, water inside, water getting in, carpet is wet, floor is wet, wet floorboard, damp carpet], of: leak}
air_leak: {zh: [漏气, 漏风, 跑气, 慢撒气, 慢漏气, 亏气, 跑慢气], en: [air leak, losing air, loses air, leaking air, slow puncture], of: leak}
exhaust_leak: {zh: [排气漏气, 排气管漏气], en: [exhaust leak], of: leak}
burning_oil: {zh: [烧机油, 吃机油, 耗机油, 机油消耗, 费机油, 机油减少, 机油少了, 亏机油], en: [burning oil, burns oil, burn oil, oil burning, oil consumption, consuming oil, consumes oil, eating oil, eats oil, losing oil, loses oil, oil loss, using oil, uses oil]}
oil_dilution: {zh: [机油增多, 机油增加, 机油变多, 机油上涨, 机油稀释, 机油门, 车机油增多], en: [oil dilution, fuel dilution, gas in oil, fuel in oil]}
milky_oil: {zh: [机油乳化, 乳化, 油水混合], en: [milky oil, milky, mayonnaise, mayo, milkshake, coolant in oil, oil in coolant]}
low_oil_pressure: {zh: [机油压力低, 机油压力不足, 机油压力过低], en: [low oil pressure, no oil pressure]}
high_oil_pressure: {zh: [机油压力高], en: [high oil pressure]}
high_coolant: {zh: [防冻液液位高], en: [high coolant level]}
low_brake_fluid: {zh: [刹车油液位低], en: [shortage of brake fluid], safety: true}
low_fuel_pressure: {zh: [供油压力低], en: [weak fuel pressure]}
high_fuel_pressure: {zh: [供油压力高], en: [excess fuel pressure]}

# Smoke and smells
smoke: {zh: [冒烟], en: [smoke, smoky, smokey]}
white_smoke: {zh: [冒白烟, 白烟, 冒白气], en: [white smoke, steam], of: smoke}
blue_smoke: {zh: [冒蓝烟, 蓝烟], en: [blue smoke, bluish smoke], of: smoke}
black_smoke: {zh: [冒黑烟, 黑烟], en: [black smoke], of: smoke}
fire: {zh: [自燃, 起火], en: [caught fire, on fire, catch fire, catching fire], safety: true}
smell: {zh: [异味, 味道, 气味, 怪味, 味大, 刺鼻, 甲醛], en: [smell, smelly, smelt, odor, odour, stink, stench, fumes]}
fuel_smell: {zh: [汽油味, 柴油味, 燃油味, 生油味], en: [fuel smell, gas smell, petrol smell, gasoline smell, smell of gas, smell of fuel, smell of petrol, smells like gas, smells of petrol, smell gas, smell fuel], of: smell, safety: true}
burning_smell: {zh: [焦糊味, 糊味, 焦味, 烧焦味, 胶皮味, 橡胶味], en: [burning smell, burnt smell, burning rubber, burning plastic, smell of burning, smells like burning], of: smell}
egg_smell: {zh: [臭鸡蛋味, 臭鸡蛋, 臭味], en: [rotten egg smell, rotten egg, sulfur, sulphur], of: smell}
musty_smell: {zh: [霉味, 酸味, 酸臭味, 发霉], en: [musty smell, musty, mildew, mold, moldy, mouldy], of: smell}

# Temperature and climate
overheating: {zh: [水温高, 水温过高, 水温偏高, 水温太高, 水温很高, 水温报警, 水温升高, 开锅, 过热, 高温, 水温有点高, 水温突然升高, 水温高报警, 水温灯亮], en: [overheating, overheat, over heat, running hot, runs hot, run hot, ran hot, boil over, boiling over, boils over], safety: true}
running_cold: {zh: [水温低, 水温上不来, 水温上不去, 水温不上, 水温上得慢, 水温上的慢, 升温慢], en: [running cold, runs cold, won't warm up, not warming up, slow to warm up]}
no_heat: {zh: [暖风不热, 不制热, 没有暖风, 没暖风, 没有热风, 不出热风, 暖气不热, 空调不热, 暖风不够热, 暖风是凉的, 暖风吹凉风, 暖风吹冷风], en: [no heat, no hot air, not blowing hot, doesn't blow hot, heater blows cold, heater blowing cold, heat not working, heater not working, heat blows cold, heater is cold, heater blows cool, lukewarm heat, heat doesn't work, heater doesn't work, heat stopped working, heater stopped working]}
no_cold_air: {zh: [不制冷, 无法制冷, 不凉, 不够凉, 不够冷, 制冷效果差, 制冷效果不好, 制冷差, 制冷慢, 没有冷风, 没冷气, 不出冷风, 空调不冷, 空调吹热风], en: [no cold air, not blowing cold, doesn't blow cold, won't blow cold, not cooling, blows warm, blowing warm, blows hot air, blowing hot air, not cold enough, isn't cold enough, not getting cold, won't get cold, doesn't get cold, blows hot, blowing hot]}
weak_airflow: {zh: [不出风, 风量小, 出风小, 风小, 没有风, 没风, 风不大, 风很小], en: [weak airflow, no airflow, low airflow, not blowing, doesn't blow]}
fogging: {zh: [起雾, 雾气, 水雾, 水汽, 水气, 玻璃结霜], en: [fogging, fog up, fogs up, foggy, condensation, misting]}

# Warnings
warning_light: {zh: [故障灯, 报警灯, 警告灯, 警示灯, 报警, 亮灯, 灯亮, 黄灯, 感叹号, 叹号, 报故障, 报错], en: [warning light, warning lamp, dash light, dashboard light, warning message, error message, light came on, light comes on, light is on, exclamation mark, exclamation point]}
check_engine_light: {zh: [发动机故障灯, 发动机灯, 发动机黄灯, 发动机报警, 发动机故障指示灯, 引擎灯, 排放灯, 排放故障灯, 尾气灯, OBD灯, 发动机指示灯, 发动机警示灯, 发动机报警灯], en: [check engine light, check engine, engine light, CEL, engine management light, EML, service engine soon, engine warning light, malfunction indicator, engine check light], of: warning_light}
epc_light: {zh: [EPC灯, EPC], en: [EPC light, EPC], of: warning_light}
oil_light: {zh: [机油灯, 机油报警, 机油压力灯, 机油故障灯, 车机油灯], en: [oil light, oil pressure light, low oil light, low oil pressure light, oil warning, oil warning light, oil pressure warning], of: warning_light}
battery_light: {zh: [电瓶灯, 电瓶指示灯, 充电指示灯, 充电指示灯, 蓄电池灯, 电池灯], en: [battery light, charging light, battery warning light, charge light, alternator light], of: warning_light}
abs_light: {zh: [ABS灯, ABS故障灯, ABS报警, 刹车故障灯], en: [ABS light, ABS warning light, brake warning light], of: warning_light, safety: true}
airbag_light: {zh: [气囊灯, 安全气囊灯, 气囊故障灯, 气囊报警], en: [airbag light, air bag light, SRS light, airbag warning light], of: warning_light, safety: true}
tire_pressure_light: {zh: [胎压报警, 胎压灯, 胎压故障灯, 胎压报警灯], en: [tire pressure light, tyre pressure light, TPMS light, tire light, tire pressure warning], of: warning_light}
traction_light: {zh: [防滑灯, 侧滑灯, ESP灯, ESP故障灯], en: [traction control light, traction light, ESP light, VSC light, ESC light], of: warning_light}
stored_code: {zh: [存有故障码], en: [stored fault code]}

# Brakes, steering and ride
soft_pedal: {zh: [刹车软, 刹车偏软, 刹车变软, 刹车很软, 刹车太软, 刹车发软, 刹车行程长, 刹车踏板软, 刹车有点软, 刹车踏板下沉], en: [soft pedal, soft brake, spongy, mushy, squishy, pedal goes to the floor, pedal sinks, sinking pedal, pedal goes to floor, go to the floor, goes to the floor, go to floor, goes to floor, sinks to the floor, sinks to floor, pedal to the floor], safety: true}
hard_pedal: {zh: [刹车硬, 刹车变硬, 刹车很硬, 刹车发硬, 刹车踩不动], en: [hard pedal, hard brake pedal, stiff brake], safety: true}
brake_failure: {zh: [刹不住, 刹车失灵, 没刹车, 没有刹车, 刹车不灵], en: [brake failure, no brakes, brakes failed, lost brakes, brake fade], safety: true}
brake_drag: {zh: [拖刹, 扒劲, 刹车不回位], en: [brake drag, dragging brake, brakes dragging, sticking brake, brakes sticking], safety: true}
pulling: {zh: [跑偏, 偏右, 偏左, 往右偏, 往左偏, 向右偏, 向左偏], en: [pulling to one side, pulls to, pulling to, pull to the, pulls left, pulls right, pulling left, pulling right, veer, drifts to]}
off_center: {zh: [方向不正, 方向盘不正, 方向盘歪, 方向盘偏, 不回正, 不能回正, 方向盘是歪的], en: [off center, off centre, crooked, not centered, not centred, isn't centered, isn't straight]}
heavy_steering: {zh: [方向重, 方向盘重, 方向沉, 方向盘沉, 方向盘很重, 方向盘变重, 方向盘很沉, 转向沉重, 打不动, 没有助力, 没助力, 方向盘转不动, 方向很重, 方向变重, 方向很沉, 方向变沉, 方向盘变沉, 方向太重, 方向盘太重, 方向有点重, 方向盘有点重], en: [heavy steering, stiff steering, hard to steer, hard steering, steering is stiff, steering is heavy, hard to turn, no power steering, lost power steering, steering feels heavy, steering feels stiff], safety: true}
light_steering: {zh: [方向盘太轻], en: [overly light steering]}
wandering: {zh: [发飘, 飘, 虚位, 旷量, 松旷, 框量], en: [wandering, wander, loose steering, steering play, excessive play, free play, floaty]}
harsh_ride: {zh: [太颠, 很颠, 颠得, 悬挂硬, 减震硬, 避震硬, 弹跳], en: [harsh ride, rough ride, bumpy ride, stiff ride, bouncy, bouncing]}
soft_ride: {zh: [悬挂软], en: [soft suspension]}
low_tire_pressure: {zh: [轮胎欠压], en: [soft tire, soft tyre]}
high_tire_pressure: {zh: [轮胎过压], en: [excess tire pressure]}
sagging: {zh: [塌陷, 下沉, 下垂, 一高一低, 塌屁股], en: [sagging, sag, droop, sits lower]}
uneven_wear: {zh: [偏磨, 吃胎, 啃胎, 磨胎], en: [uneven wear, uneven tire wear, uneven tyre wear, wearing unevenly, cupping, feathering]}
flat_tire: {zh: [扎胎, 扎钉, 扎了钉子, 钉子, 爆胎, 被扎], en: [flat tire, flat tyre, puncture, nail, blowout]}
bulge: {zh: [鼓包, 起包], en: [bulge, sidewall bubble]}

# Gears
slipping: {zh: [打滑, 空转], en: [slipping, slip, slippage]}
hard_to_shift: {zh: [挂挡困难, 挂档困难, 挂不上, 挂不进, 难挂, 不好挂, 换挡困难, 换档困难, 生涩, 摘不下, 进不了挡, 进不了档], en: [hard to shift, won't go into gear, won't go in gear, difficult to shift, hard time changing gear, hard time shifting, trouble shifting, stuck in gear, stuck in park, notchy, won't go into reverse, won't go in reverse, won't go into first, won't go into park, can't get into gear, can't get it into gear, can't shift, hard to get into gear, won't come out of park]}
heavy_clutch: {zh: [离合踏板沉重], en: [heavy clutch pedal]}
soft_clutch: {zh: [离合踏板发软], en: [soft clutch pedal]}
not_shifting: {zh: [不升挡, 不升档, 不换挡, 不换档, 不降挡, 不降档, 拖档, 拖挡], en: [won't shift, not shifting, doesn't shift, delayed shift, delayed engagement]}
jumps_out_of_gear: {zh: [脱挡, 脱档, 掉挡, 掉档], en: [pops out of gear, popping out of gear, jumps out of gear]}
no_drive: {zh: [不走车, 无法行驶, 走不了, 不能行驶], en: [won't move, doesn't move, will not move, wouldn't move, no reverse]}
rolling_back: {zh: [溜车, 溜坡, 后溜], en: [rolling back, rolls back]}

# Electrics
dead_battery: {zh: [亏电, 没电, 馈电, 电量低, 电量不足, 电压低, 不存电, 电瓶跑电, 电瓶老是没电], en: [dead battery, flat battery, battery died, battery dies, battery is dead, battery was dead, battery keeps dying, battery dying, drained battery, low voltage, won't hold a charge, battery drains, battery draining, battery keeps draining, drains the battery, draining the battery, draining my battery, battery goes dead, battery goes flat, battery going dead, won't hold charge, not holding a charge, battery is flat]}
high_voltage: {zh: [电压过高], en: [overcharging, overvoltage]}
not_charging: {zh: [不充电, 充不进电, 充不上电, 充不了电, 无法充电, 不发电, 充不上], en: [not charging, won't charge, doesn't charge, isn't charging]}
not_working: {zh: [失灵, 不工作, 没反应, 没有反应, 无反应, 不能用, 用不了, 无法使用, 不好使, 失效, 不起作用, 不转, 不好用, 不能使用, 不管用了, 不灵敏, 不吸合, 不动了, 不运转, 没动静, 不灵了, 罢工], en: [not working, stopped working, doesn't work, don't work, won't work, does not work, do not work, isn't working, quit working, inoperative, unresponsive, malfunction, won't turn on, doesn't turn on, not responding, stops working, no longer works, won't come back on]}
no_light: {zh: [不亮], en: [won't light, not lighting, burnt out, burned out, won't come on], of: not_working}
no_sound: {zh: [没声音, 没有声音, 无声音, 不出声], en: [no audio, no sound], of: not_working}
black_screen: {zh: [黑屏, 死机, 花屏, 白屏, 蓝屏, 不显示, 无显示], en: [black screen, blank screen, screen freezes, frozen screen], of: not_working}
no_connection: {zh: [连不上, 连接不上, 无法连接, 连接不了, 没信号, 无信号, 没有信号, 无法识别, 连接失败, 搜不到, 收不到台, 识别不了, 感应不到], en: [won't connect, not connecting, won't pair, no signal, no communication, not detected], of: not_working}
wont_open: {zh: [打不开, 开不了, 无法打开, 开不开, 无法解锁, 降不下, 降不了, 降不下来, 开不起], en: [won't open, doesn't open, can't open, not opening, won't unlock, won't roll down, stuck closed, stuck shut, won't go down, doesn't go down, not going down, won't release, won't pop], of: not_working}
wont_close: {zh: [关不上, 关不了, 关不严, 关不掉, 锁不上, 锁不了, 无法锁车, 无法关闭, 升不上, 升不起, 升不了, 关不住, 关不紧], en: [won't close, doesn't close, not closing, won't lock, won't latch, won't roll up, won't turn off, won't go up, doesn't go up, not going up, won't shut, doesn't lock, not locking], of: not_working}
silent_horn: {zh: [喇叭不响, 按喇叭不响, 喇叭没声, 喇叭按不响], en: [horn won't sound, horn won't honk, won't honk, horn is dead], of: not_working}
silent_sensor: {zh: [倒车雷达不响, 雷达不响, 雷达没声音], en: [parking sensors don't beep, parking sensor not beeping], of: not_working}
dead_wipers: {zh: [雨刮不动, 雨刷不动, 雨刮器不动, 雨刮不刮], en: [wipers won't move, wipers don't move, wipers stopped moving], of: not_working}
no_spray: {zh: [不喷水, 喷不出水, 不出水], en: [won't spray, not spraying, doesn't spray], of: not_working}
sticking: {zh: [卡住, 卡滞, 卡顿, 发卡, 不回位, 拔不出, 拧不动], en: [stuck, sticking, jammed, binding]}
blown_fuse: {zh: [老烧保险, 总烧保险, 老是烧保险, 经常烧保险], en: [fuse keeps blowing, fuses keep blowing, keeps blowing fuses, keeps blowing a fuse, blowing fuses, blows fuses, blows the fuse, fuse blows]}
flickering: {zh: [闪烁, 一闪一闪, 忽明忽暗, 乱闪, 频闪], en: [flickering, flicker, flashing, blinking]}
dim_light: {zh: [灯光暗, 太暗, 不够亮, 蜡烛灯], en: [dim, dimming]}
wrong_reading: {zh: [不准, 不准确, 误报, 乱跳, 显示不对, 显示错误], en: [inaccurate, wrong reading, false reading]}

# Body and wear
rust: {zh: [生锈, 锈, 锈蚀, 锈迹], en: [rust, rusty]}
scratch: {zh: [划痕, 刮痕, 刮蹭, 剐蹭, 划伤, 刮花, 擦伤, 蹭了, 刮了, 刮到, 蹭到, 划了], en: [scratch, scuff, keyed, scraped]}
dent: {zh: [凹陷, 凹了, 凹进去, 撞凹, 凹坑, 凹痕, 瘪了, 小坑, 瘪进去], en: [dent, ding]}
crack: {zh: [开裂, 裂纹, 裂缝, 裂了, 裂痕, 破裂, 断裂], en: [crack, snapped]}
peeling: {zh: [掉漆, 起皮, 脱皮, 爆漆, 褪色, 色差], en: [peeling, peel, flaking, faded, paint chip]}
streaking: {zh: [刮不干净, 油膜, 水痕], en: [streaking, streak, smear]}
