# Causes and fixes that are not one part. The first name of each language is the label.
# `of` names the more general term, which may be a part. `flaw` marks a cause that "no" rules out.

# Engine
carbon: {zh: [积碳, 积炭, 核桃砂], en: [carbon buildup, carbon build up, carbon deposit, carbon, walnut blasting, walnut blast, decarb, carbon cleaning], of: engine, flaw: true}
sludge: {zh: [油泥], en: [sludge, engine flush], of: engine, flaw: true}
vacuum_leak: {zh: [真空泄漏, 真空管, 真空漏气, 进气漏气], en: [vacuum leak, vacuum line, vacuum hose, vac leak, intake leak, boost leak, unmetered air, smoke test], of: intake, flaw: true}
engine_timing: {zh: [正时, 点火正时, 配气正时, 跳齿, 点火提前角, 点火时间], en: [engine timing, ignition timing, valve timing, jumped timing, timing is off, skipped a tooth], of: engine}
compression_test: {zh: [测缸压, 缸压, 量缸压, 气缸压力], en: [compression test, compression, leak down test, leakdown test, compression check], of: engine}
engine_rebuild: {zh: [发动机大修, 大修, 大修发动机, 镗缸], en: [engine rebuild, rebuild the engine, rebuilt engine, engine swap, engine replacement, overhaul, new engine, used engine], of: engine}
oil_level: {zh: [机油液位, 机油量, 机油液面], en: [oil level], of: engine_oil}
low_oil: {zh: [缺机油, 机油不足], en: [low oil level, low oil, low on oil, oil starvation], of: oil_level, flaw: true}
overfilled: {zh: [机油加多, 机油过多, 加多了], en: [overfilled, overfill, over filled, too much oil], of: oil_level, flaw: true}
flooded_engine: {zh: [淹缸], en: [flooded engine, engine is flooded, clear flood], of: engine, flaw: true}
hard_run: {zh: [拉高速, 拉转速, 跑跑高速, 拉一下高速, 拉拉高速, 跑一下高速], en: [a hard highway run, italian tune up, italian tuneup], of: engine}
warm_up: {zh: [原地热车, 预热, 暖机, 多热车, 热一下车, 热热车], en: [letting it warm up, let it warm up, block heater]}
regeneration: {zh: [强制再生, 驻车再生], en: [DPF regeneration, regeneration, regen, forced regen], of: particulate_filter}
tune_up: {zh: [大保养], en: [tune-up, tuneup]}

# Fuel and cooling
bad_fuel: {zh: [油品问题, 油品, 油质, 劣质汽油, 汽油质量, 燃油质量, 油不好, 换个加油站, 换加油站, 汽油品质], en: [bad fuel, bad gas, old gas, stale fuel, stale gas, contaminated fuel, water in the fuel, water in the gas, fuel quality, fresh gas, fresh fuel], of: fuel_system}
wrong_fuel: {zh: [加错油], en: [wrong fuel, misfuel, misfuelling], of: fuel_system}
bleeding: {zh: [排空气, 有空气, 进空气, 气阻, 放空气, 排一下空气, 排下空气, 排空], en: [bleeding the air out, bleed, bleeding, bled, air in the system, air in the line, air pocket, air bubble, airlock, air lock, trapped air, burp, burping]}
pressure_test: {zh: [打压测试, 打压, 保压, 检漏, 查漏, 测漏], en: [pressure test, pressure tested, pressure tester, UV dye, leak test]}
blockage: {zh: [堵塞, 堵了, 堵住, 脏堵], en: [blockage, clog, clogged, blocked, plugged up], broad: true, flaw: true}
icing: {zh: [结冰, 冻住, 上冻], en: [ice buildup, iced up, frozen solid, froze up], flaw: true}

# Wheels and brakes
wheel_alignment: {zh: [四轮定位, 前束, 外倾角, 做定位, 做个定位, 车轮定位], en: [wheel alignment, alignment, aligned, toe in, toe out, camber, caster, allignment], of: wheel}
wheel_balancing: {zh: [动平衡, 平衡块, 轮胎平衡], en: [wheel balancing, wheel balance, tire balance, tyre balance, balance, balanced, balancing, unbalanced, imbalance, rebalance, rebalanced, wheel weight, road force], of: wheel}
tire_rotation: {zh: [轮胎换位, 四轮换位, 轮胎对调, 前后对调, 前后调换, 倒胎, 换位], en: [tire rotation, tyre rotation, rotate the tires, rotate your tires, rotate tires, tires rotated, rotating the tires], of: wheel}
tire_pressure: {zh: [胎压, 轮胎气压, 气压], en: [tire pressure, tyre pressure, air pressure, underinflated, overinflated, under inflated, over inflated], of: wheel}
tire_repair: {zh: [补胎, 蘑菇钉, 内补], en: [tire repair, tyre repair, puncture repair, tire plug, plug and patch, patch, patched, fix a flat], of: wheel}
bedding_in: {zh: [刹车磨合], en: [bedding in the brakes, bed in, bedding in, bedded in], of: brakes}

# Electrics and software
parasitic_draw: {zh: [漏电, 跑电, 暗电流, 静态电流, 休眠电流], en: [parasitic draw, parasitic drain, battery drain, current draw, parasitic load, parasitic], of: electrics, flaw: true}
bad_connection: {zh: [插头接触不良, 接触不良, 虚接, 插头, 接头, 插接件, 插头松动, 接插件, 接触不好, 退针], en: [loose connector, bad connection, loose connection, poor connection, connector, loose wire, corroded connection, electrical connection, bad contact], of: electrics}
corrosion: {zh: [氧化腐蚀, 腐蚀, 氧化], en: [corrosion, corroded, oxidized, oxidised], flaw: true}
short_circuit: {zh: [短路, 断路], en: [short circuit, shorted, shorting, short to ground, open circuit, electrical short, a short in, a short somewhere, dead short], of: electrics, flaw: true}
jump_start: {zh: [搭电, 搭火, 应急电源, 搭线], en: [jump start, jumpstart, jump started, jump starting, jumper cable, jump lead, jump it, jump pack, jump starter, jumped it, jump the car, a jump], of: battery, catch_all: true}
battery_maintainer: {zh: [电瓶充电器], en: [battery charger, trickle charger, battery tender, battery maintainer], of: battery}
software_update: {zh: [升级程序, 升级系统, 系统升级, 软件升级, 升级软件, 程序升级, 刷程序, 刷电脑, 刷机, 刷系统, 编程, 升级一下, 升级下, 升级了, 升级后, 升级过, 免费升级, 刷新程序, 电脑升级], en: [software update, firmware update, reflash, reflashed, reprogram, reprogrammed, reprogramming, firmware]}
relearn: {zh: [重新匹配, 匹配, 自学习, 自适应学习, 重新学习, 标定, 校准, 初始化, 从新匹配, 做匹配], en: [relearn, re learn, relearning, adaptation, recalibrate, recalibration, calibrate, calibration, idle relearn]}
reset: {zh: [复位, 重置, 重启, 恢复出厂, 断电, 断开负极, 拔负极, 拆负极, 断电瓶, 断下电瓶, 断开电瓶], en: [reset, resetting, reboot, disconnect the battery, disconnecting the battery, disconnected the battery], catch_all: true}
clear_codes: {zh: [清除故障码, 消除故障码, 清故障码, 消故障码, 消码, 清码], en: [clearing the codes, clear the code, cleared the code, clear code, erase the code], catch_all: true}
settings: {zh: [设置, 设定], en: [vehicle settings, settings menu, in the settings], catch_all: true}
coding: {zh: [刷隐藏, 隐藏功能], en: [coding, VCDS, FORScan]}
interference: {zh: [信号干扰, 干扰], en: [interference]}
rodents: {zh: [老鼠, 鼠咬], en: [rodent damage, rodent, mice, mouse, rat, squirrel]}

# Body
dent_repair: {zh: [钣金, 凹陷修复, 无痕修复, 板金], en: [dent repair, paintless dent repair, PDR, dent removal, body filler, bondo], of: body}
repaint: {zh: [补漆, 喷漆, 做漆, 烤漆], en: [repaint, respray, repainted, repainting, resprayed, paint job], of: body}
touch_up: {zh: [补漆笔, 点漆], en: [touch-up paint, touch up, paint pen], of: body}
polish: {zh: [抛光, 划痕蜡, 研磨], en: [polish, polishing, buff, buffed, buffing, rubbing compound, wet sand, clay bar], of: body}
wax: {zh: [打蜡, 镀晶, 镀膜, 封釉, 车衣], en: [wax, waxing, ceramic coating, PPF], of: body}
rustproofing: {zh: [防锈, 底盘装甲, 除锈], en: [rustproofing, rust proofing, undercoating, undercoat, underseal, rust converter, fluid film], of: body}
sound_deadening: {zh: [隔音, 隔音棉, 止震板, 绒布胶带], en: [sound deadening, soundproofing, sound insulation, dynamat, felt tape], of: body}
welding: {zh: [焊接, 补焊, 电焊], en: [welding, weld, welded]}
airing: {zh: [开窗通风, 通风, 活性炭, 竹炭, 炭包, 碳包, 柚子皮], en: [airing out, air it out, ozone, activated charcoal]}

# Anywhere on the car
debris: {zh: [异物, 石子, 小石头, 杂物, 沙子, 树叶, 沙粒], en: [debris, pebble, small stone, small rock, foreign object, rock stuck, stone stuck], flaw: true}
used_part: {zh: [拆车件, 二手件], en: [junkyard part, junkyard, junk yard, salvage yard, scrapyard, scrap yard, wrecking yard, used part]}
loose_bolt: {zh: [螺丝松动, 螺丝松, 螺栓松动, 螺栓松, 螺丝没紧, 螺丝没拧紧, 底盘螺丝, 紧螺丝], en: [loose bolt, loose nut, loose screw, missing bolt], flaw: true}
thread_repair: {zh: [滑丝, 滑牙, 攻丝], en: [thread repair, stripped thread, helicoil, heli coil, time sert, timesert, cross threaded]}
penetrating_oil: {zh: [除锈剂, 松动剂], en: [penetrating oil, PB Blaster, WD40, WD 40, penetrant]}
bad_fitting: {zh: [没装好, 安装不到位, 安装不当, 没安装好, 装反, 装配问题], en: [installed wrong, installed incorrectly, incorrectly installed, improperly installed, installed backwards, not seated]}
thermal_expansion: {zh: [热胀冷缩], en: [thermal expansion, heat expansion]}

# How the car is used
driving_habits: {zh: [驾驶习惯, 开车习惯, 驾驶方式, 脚法, 黄金右脚, 驾驶风格], en: [driving habits, driving style, lead foot, heavy foot]}
short_trips: {zh: [短途行驶, 短途, 路程短, 距离短], en: [short trips, short drive, short journey]}
break_in: {zh: [磨合, 磨合期], en: [break-in period, break in, running in period]}

# No repair
normal: {zh: [车友说这是正常的, 正常现象, 属于正常, 是正常的, 都这样, 很正常, 属正常, 都是这样, 不用担心, 不用管, 不影响使用, 这是正常, 正常声音, 正常磨损, 不必担心, 放心开, 放心使用, 不是故障, 不是毛病], en: [Members say this is normal, it is normal, that's normal, it's normal, that is normal, this is normal, perfectly normal, completely normal, totally normal, pretty normal, nothing to worry about, normal behavior, normal behaviour, they all do that, normal operation, normal wear, nothing to be concerned about, is normal for, are normal for], catch_all: true}
warranty: {zh: [质保索赔, 索赔, 质保, 保修, 三包, 质保期, 保修期, 包修], en: [Warranty claim, warranty, warrantee, lemon law]}
recall: {zh: [召回, 技术通告], en: [recall, TSB, service bulletin, technical service bulletin]}
price_figures: {zh: [车友说的价格], en: [What members paid]}
