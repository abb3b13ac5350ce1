# When a problem shows itself. The first name of each language is the label.
# `of` names the more general term, and `opposite` the condition that points to other causes.
# `broad` marks one that is too common to set a sub-problem apart.

# The engine's state
cold_engine: {zh: [冷车, 凉车, 冷启动, 冷起动, 冷车启动, 凉车启动, 冷机, 早上第一次, 早上启动, 早晨启动, 早上打火, 早上着车, 第一次启动, 冷车时, 冷车状态, 早上发动, 早上起动, 早上起来, 早晨起来], en: [cold start, when cold, cold engine, engine is cold, while cold, when it's cold, when it is cold, while it's cold, from cold, cold starting, cold startup, in the morning, first start, until it warms up, until warm, cold morning], opposite: warm_engine}
warm_engine: {zh: [热车, 热车后, 热启动, 热机, 车热了, 车热后, 跑热, 水温上来], en: [warm engine, when warm, when hot, hot engine, hot start, warm start, warmed up, once warm, engine is warm, engine is hot, when it's hot, when it is hot, when it's warm, when it is warm, once hot, once it warms up, after it warms up, operating temperature, operating temp], opposite: cold_engine}
starting_up: {zh: [启动时, 启动, 起动, 打火, 点火, 着车, 发动时, 打着火], en: [starting up, startup, start up, when starting, when I start, on start, after starting, cranking], opposite: shutting_down}
shutting_down: {zh: [熄火后, 熄火时, 熄火以后, 熄火之后, 熄火的时候, 停车熄火, 熄火状态, 锁车后, 熄火再, 熄火重新, 熄火重启, 熄火了以后, 熄火拔钥匙], en: [after switching off, engine off, engine is off, car is off, after turning off, after shutting off, after shutdown, key off], opposite: starting_up}
idling: {zh: [怠速, 待速, 怠速时, 原地, 等红灯, 等红绿灯, 等灯], en: [idling, idle, tickover, at a stop, when stopped, while stopped, stationary, standstill, red light, stop light, stoplight, traffic light]}
high_revs: {zh: [高转速, 高转, 轰油门], en: [high revs, high rpm, higher rpm, revving, redline], opposite: low_revs}
low_revs: {zh: [低转速, 低转], en: [low revs, low rpm, lower rpm], opposite: high_revs}

# Driving
driving: {zh: [行驶中, 行驶时, 行车中, 行驶过程中, 行驶途中, 开着开着, 行车时, 行驶的时候], en: [while driving, when driving, whilst driving, while moving], broad: true}
pulling_away: {zh: [起步, 起步时, 半联动, 半离合], en: [pulling away, from a stop, taking off, setting off, moving off, from a standstill, from a dead stop]}
accelerating: {zh: [加速, 提速, 急加速, 踩油门, 加油门, 给油, 深踩油门, 大油门, 地板油, 超车, 一加油], en: [accelerating, accelerate, acceleration, under load, on the gas, give it gas, press the gas, hit the gas, full throttle, WOT, speeding up], opposite: coasting}
coasting: {zh: [松油门, 收油, 滑行, 减速, 丢油门, 松开油门, 收油门], en: [slowing down, coasting, decelerate, decelerating, deceleration, off the gas, off throttle, slow down, engine braking], opposite: accelerating}
braking: {zh: [踩刹车, 刹车时, 一刹车, 刹车的时候, 踩下刹车, 点刹, 急刹, 急刹车, 轻踩刹车, 制动时, 带刹车, 刹停, 踩着刹车], en: [braking, when I brake, when breaking, while breaking, apply the brakes, applying the brakes, hit the brakes, press the brake, pressing the brake, on the brakes, coming to a stop, when stopping, pressing the breaks, hit the breaks, on the breaks, when i break], safety: true}
releasing_brake: {zh: [松刹车, 松开刹车, 抬刹车], en: [releasing the brake, release the brake, off the brake]}
clutch_down: {zh: [踩离合, 踩下离合, 踩离合器, 踩下离合器], en: [clutch pressed, press the clutch, pressing the clutch, clutch is pressed, clutch is depressed, push the clutch], opposite: clutch_up}
clutch_up: {zh: [松离合, 抬离合, 松开离合, 松离合器, 松开离合器], en: [releasing the clutch, release the clutch, let the clutch out, letting the clutch out, let off the clutch], opposite: clutch_down}
turning: {zh: [转弯, 拐弯, 打方向, 打方向盘, 转向时, 过弯, 掉头, 左转, 右转, 转动方向盘, 转方向, 转方向盘, 原地打方向], en: [turning, cornering, when I turn, turn left, turn right, left turn, right turn, turn the wheel, turn the steering wheel, turning the steering wheel, turning the wheel, around corners, sharp turn]}
full_lock: {zh: [方向打死, 打死方向, 打满方向, 方向打满, 方向盘打死, 打死], en: [full lock], of: turning}
bumps: {zh: [颠簸, 减速带, 过坎, 烂路, 坑洼, 过坑, 颠簸路, 不平路, 路面不平, 不平的路, 搓板路, 井盖, 土路, 减震带, 坎坷, 坑洼路, 不平整, 过沟, 过坑洼], en: [over bumps, bump, pothole, pot hole, speed bump, speed hump, rough road, bumpy road, uneven road, bumpy]}
reversing: {zh: [倒车, 倒挡, 倒档, R挡, R档], en: [reversing, reverse, backing up, backing out]}
shifting: {zh: [换挡, 换档, 挂挡, 挂档, 升挡, 升档, 降挡, 降档, 入档, 入挡, 一档换二档, 1档换2档], en: [shifting, shift, changing gear, change gear, gear change, upshift, downshift, downshifting, upshifting]}
low_gear: {zh: [低挡位, 一挡, 一档, 二挡, 二档, 1档, 2档, 1挡, 2挡, 低档位], en: [low gear, first gear, second gear, 1st gear, 2nd gear]}
in_drive: {zh: [D挡, D档, 前进挡, 前进档], en: [in drive, in gear, into drive], opposite: in_neutral}
in_neutral: {zh: [空挡, 空档, N挡, N档, P挡, P档], en: [in neutral, neutral, in park], opposite: in_drive}
low_speed: {zh: [低速, 慢速, 蠕行, 低速行驶], en: [low speed, slow speed, lower speed, driving slowly, creeping], opposite: high_speed}
high_speed: {zh: [高速, 跑高速, 高速行驶, 速度快], en: [high speed, highway, highway speed, higher speed, freeway, motorway, interstate, 55 mph, 55mph, 60 mph, 60mph, 65 mph, 65mph, 70 mph, 70mph, 75 mph, 75mph, 80 mph, 80mph, 85 mph, 85mph], opposite: low_speed}
traffic: {zh: [市区, 堵车, 拥堵, 市内, 走走停停], en: [in traffic, city driving, stop and go, around town, heavy traffic]}
uphill: {zh: [上坡, 爬坡, 坡起, 坡道], en: [uphill, up hill, up a hill, incline, steep hill], opposite: downhill}
downhill: {zh: [下坡], en: [downhill, down hill, down a hill], opposite: uphill}
loaded: {zh: [满载, 重载, 坐满人, 载重], en: [fully loaded, heavy load, with passengers]}
ac_on: {zh: [开空调, 打开空调, 开着空调, 开冷气, 开启空调, 开了空调], en: [A/C on, AC on, AC is on, a/c is on, aircon on, turn on the AC, turn on the a/c]}
intermittent: {zh: [偶尔, 间歇性, 时有时无, 时好时坏, 偶发], en: [intermittent, intermittently, randomly, occasionally, comes and goes], broad: true}

# Weather
rain: {zh: [雨天, 下雨, 雨后, 大雨, 暴雨, 潮湿], en: [rain, raining, rained, rainy, wet weather, damp weather, when wet]}
winter: {zh: [冬天, 冬季, 天冷, 低温, 天气冷, 零下, 气温低, 下雪, 雪天], en: [winter, cold weather, cold outside, below freezing, freezing, snow, cold day], opposite: summer}
summer: {zh: [夏天, 夏季, 天热, 天气热, 暴晒, 高温天, 高温天气], en: [summer, hot weather, hot day, hot outside, warm weather], opposite: winter}

# What came before
overnight: {zh: [停一夜, 停一晚, 停了一夜, 停了一晚, 隔夜, 过夜, 放一晚, 放一夜], en: [parked overnight, overnight, over night]}
long_parked: {zh: [长期停放, 长时间停放, 长时间不开, 长期不开, 久停, 停了几天, 放了几天, 几天没开, 很久没开], en: [after sitting, been sitting, sat for, sitting for, sits for, in storage, not driven]}
after_refuelling: {zh: [加油后, 加完油, 加满油, 加油之后], en: [after refuelling, after refueling, after filling up, after getting gas, after fueling, filled up]}
low_fuel: {zh: [油量低, 油快没, 油灯亮], en: [low fuel, low on gas, low on fuel, ran out of gas, ran out of fuel]}
after_wash: {zh: [洗车后, 洗完车, 洗车之后, 洗了车, 洗过车], en: [after a wash, car wash, carwash, after washing]}
after_service: {zh: [保养后, 保养完, 做完保养, 保养之后, 首保后, 保养以后, 保养回来, 首保完, 换完机油, 换机油后], en: [after a service, after service, after oil change, after an oil change, after servicing]}
after_accident: {zh: [事故后, 事故, 追尾, 碰撞, 被撞, 撞了], en: [after an accident, accident, collision, crash, rear ended, fender bender]}
after_curb: {zh: [托底, 拖底, 马路牙子, 路沿, 磕底盘], en: [hit a curb, curb, kerb, bottomed out]}
after_wading: {zh: [涉水, 泡水, 水淹, 过水], en: [after deep water, deep water, flood, flood damage, hydrolock, hydrolocked]}
new_car: {zh: [新车, 刚提车, 刚提的车, 刚买的车], en: [new car, brand new car], broad: true}
