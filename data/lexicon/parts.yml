# Parts, systems and fluids. The first name of each language is the label, and `of` names the more general term.
# `broad` marks a place too vague to be an answer; `safety` marks what must be checked before driving, and is inherited.
# `compound` says which is the fix when the name comes straight after another part's: with `piece` the other part
# (连杆球头), with `head` this one (fuel pump fuse).
# `catch_all` marks a fix that members name in passing or for want of an idea, so that its votes count for less.

# Engine
engine: {zh: [发动机, 引擎, 机舱, 发动机舱, 引擎舱, 车机舱], en: [engine, motor, engine bay, engine compartment], broad: true}
cylinder: {zh: [气缸, 汽缸, 缸内, 燃烧室], en: [cylinder, combustion chamber], of: engine, broad: true}
engine_mount: {zh: [发动机机脚, 机脚, 机脚胶, 机脚垫, 机爪, 机爪垫, 机爪胶, 发动机支架, 发动机悬置, 发动机脚垫, 发动机胶垫, 悬置, 车机脚, 机脚支架, 发动机支撑, 发动机机爪, 引擎脚, 机角, 机角胶], en: [engine mounts, motor mount, engine mounting, torque mount, dogbone mount], of: engine}
engine_block: {zh: [缸体, 中缸, 缸壁, 缸套, 缸筒], en: [engine block, cylinder wall, cracked block, short block], of: engine}
cylinder_head: {zh: [缸盖, 气缸盖, 汽缸盖], en: [cylinder head, cracked head, warped head], of: engine}
head_gasket: {zh: [缸垫, 气缸垫, 汽缸垫, 缸床, 缸床垫, 缸盖垫], en: [head gasket, headgasket, cylinder head gasket, blown gasket], of: engine}
valve_cover: {zh: [气门室盖垫, 气门室盖, 气门室垫, 气门盖, 气门盖垫, 汽门室盖], en: [valve cover gasket, valve cover, rocker cover, rocker cover gasket, cam cover], of: engine}
plug_tube_seal: {zh: [火花塞油封, 火花塞密封圈], en: [spark plug tube seals, spark plug seal, tube seal], of: engine}
engine_valve: {zh: [气门, 汽门, 进气门, 排气门, 气门间隙, 气门弹簧], en: [engine valves, intake valve, exhaust valve, bent valve, burnt valve, valve clearance, valve lash, valve spring, valvetrain, valve train], of: engine}
valve_stem_seal: {zh: [气门油封, 汽门油封], en: [valve stem seals, valve seal, valve guide], of: engine}
lifter: {zh: [液压挺柱, 挺柱, 挺杆, 顶柱, 气门顶, 气门顶杯, 液压顶杯, 顶筒, 摇臂], en: [lifters, hydraulic lifter, valve lifter, tappet, rocker arm, lash adjuster, pushrod], of: engine}
camshaft: {zh: [凸轮轴, 偏心轴], en: [camshaft, cam, cam lobe], of: engine}
vvt: {zh: [可变正时阀, VVT阀, 凸轮轴电磁阀, 机油控制阀, OCV阀], en: [VVT solenoid, VANOS, VTEC solenoid, oil control valve, VVT, variable valve timing], of: engine}
cam_phaser: {zh: [凸轮轴相位器, VVT轮, 相位器, 凸轮轴调节器, 正时调节器, 调相器, 凸轮轴调相器, 凸轮轴链轮, 正时链轮], en: [cam phaser or VTC actuator, cam phaser, phaser, VVT actuator, VTC actuator, camshaft actuator], of: engine}
crankshaft: {zh: [曲轴], en: [crankshaft, crank shaft], of: engine}
balance_shaft: {zh: [平衡轴], en: [balance shaft], of: engine}
rod_bearing: {zh: [轴瓦, 连杆瓦, 曲轴瓦, 大小瓦, 大瓦, 小瓦], en: [rod bearings, main bearing, spun bearing, big end, connecting rod, con rod, crank bearing], of: engine}
piston: {zh: [活塞], en: [pistons], of: engine}
piston_ring: {zh: [活塞环, 油环], en: [piston rings, oil ring, blow by, blowby, worn rings, bad rings, stuck rings], of: engine}
timing_chain: {zh: [正时链条, 正时链, 链条, 时规链], en: [timing chain, cam chain, chain guide, chain tensioner, timing chain tensioner], of: engine}
timing_belt: {zh: [正时皮带, 时规皮带, 时规带, 正时套装], en: [timing belt, cam belt, cambelt, wet belt], of: engine}
timing_cover: {zh: [正时盖, 正时盖板, 正时罩, 时规盖], en: [timing cover, timing chain cover], of: engine}
drive_belt: {zh: [皮带, 发电机皮带, 发动机皮带, 空调皮带, 附件皮带, 外皮带, 传动带], en: [serpentine belt, belt, drive belt, accessory belt, fan belt, aux belt, auxiliary belt, alternator belt, v belt], of: engine}
tensioner: {zh: [涨紧轮, 张紧轮, 涨紧器, 张紧器, 胀紧轮, 皮带涨紧轮, 皮带张紧轮], en: [belt tensioner, tensioner, tensioner pulley], of: engine}
pulley: {zh: [惰轮, 皮带轮, 过渡轮, 过度轮, 导向轮], en: [idler pulley, pulley, idler], of: engine}
crank_pulley: {zh: [曲轴皮带轮, 曲轴皮带盘], en: [harmonic balancer, crank pulley, crankshaft pulley], of: engine}
crank_seal: {zh: [曲轴油封, 曲轴后油封, 曲轴前油封, 后油封, 前油封], en: [crankshaft seal, rear main seal, rear main, front main seal, crank seal], of: engine}
cam_seal: {zh: [凸轮轴油封], en: [camshaft seal, cam seal], of: engine}
oil_pan: {zh: [油底壳, 油底壳垫, 机油底壳], en: [oil pan, oil pan gasket, sump, sump gasket], of: engine}
drain_plug: {zh: [放油螺丝, 放油螺栓, 油底螺丝, 油底壳螺丝], en: [drain plug, oil plug, sump plug, drain bolt, crush washer], of: engine}
oil_pump: {zh: [机油泵], en: [oil pump, oil pickup], of: engine}
oil_filter: {zh: [机油滤芯, 机滤, 机油滤清器, 机油格, 机油滤, 机虑], en: [oil filter], of: engine}
oil_filter_housing: {zh: [机滤底座, 机油格底座, 机油滤芯底座], en: [oil filter housing, oil filter housing gasket], of: engine}
oil_cooler: {zh: [机油散热器, 机油冷却器, 油冷器], en: [oil cooler], of: engine}
oil_cap: {zh: [机油盖, 机油加注口], en: [oil cap, oil filler cap, oil fill cap], of: engine}
engine_cover: {zh: [发动机罩盖, 发动机装饰盖, 发动机饰盖], en: [engine cover], of: engine}
dipstick: {zh: [机油尺, 油尺], en: [dipstick, dip stick], of: engine, broad: true}
pcv_valve: {zh: [油气分离器, 废气阀, PCV阀, 曲轴箱通风阀, 曲轴箱通风, 废气管, 油水分离阀], en: [PCV valve, PCV, crankcase breather, oil separator, crankcase ventilation, breather hose], of: engine}

# Ignition and starting
ignition: {zh: [点火系统], en: [ignition system, ignition], of: engine, broad: true}
spark_plug: {zh: [火花塞, 火嘴, 火咀, 火花赛], en: [spark plugs, plugs, sparkplug], of: ignition}
ignition_coil: {zh: [点火线圈, 点火包, 高压包, 点火模块, 点火器], en: [ignition coils, coil, coil pack, coilpack, ignition module, ignition control module, igniter], of: ignition}
plug_wire: {zh: [高压线, 缸线, 分缸线, 点火线], en: [spark plug wires, plug wire, ignition wire, HT lead, ignition lead, plug lead], of: ignition}
distributor: {zh: [分电器, 分火头], en: [distributor, distributor cap, cap and rotor, dizzy], of: ignition}
glow_plug: {zh: [预热塞, 电热塞], en: [glow plugs, glowplug], of: ignition}
starter: {zh: [起动机, 启动机, 启动马达, 起动马达, 马达, 启动电机], en: [starter, starter motor, starter solenoid, bendix], of: electrics}
ignition_switch: {zh: [点火开关, 点火锁, 点火锁芯, 启动开关, 启动按钮], en: [ignition switch, ignition lock, ignition cylinder, ignition barrel, ignition lock cylinder, start button], of: electrics}

# Fuel
fuel_system: {zh: [油路, 燃油系统, 供油系统], en: [fuel system, fuel delivery], broad: true}
fuel: {zh: [汽油, 燃油, 柴油], en: [fuel, gas, gasoline, petrol, diesel], of: fuel_system, broad: true}
fuel_pump: {zh: [汽油泵, 油泵, 燃油泵, 低压油泵, 汽油泵总成], en: [fuel pump, lift pump], of: fuel_system}
high_pressure_pump: {zh: [高压油泵, 高压泵, 高压燃油泵], en: [high pressure fuel pump, HPFP, injection pump], of: fuel_system}
fuel_filter: {zh: [汽油滤芯, 汽滤, 汽油滤清器, 汽油格, 燃油滤清器, 燃油滤芯, 柴滤, 柴油滤芯, 汽油滤], en: [fuel filter, gas filter, diesel filter], of: fuel_system}
injector: {zh: [喷油嘴, 喷油器, 油嘴, 喷油咀, 喷油头], en: [fuel injectors, injector], of: fuel_system}
fuel_regulator: {zh: [油压调节器, 燃油压力调节器, 燃油压力, 汽油压力], en: [fuel pressure regulator, fuel pressure, fuel rail], of: fuel_system}
fuel_line: {zh: [燃油管, 汽油管, 供油管], en: [fuel line, fuel hose, gas line], of: fuel_system, safety: true}
fuel_tank: {zh: [油箱, 汽油箱, 燃油箱], en: [fuel tank, gas tank, petrol tank], of: fuel_system}
fuel_cap: {zh: [油箱盖, 加油盖], en: [gas cap, fuel cap, petrol cap, fuel door, fuel flap], of: fuel_system}
filler_neck: {zh: [加油口, 加油管], en: [filler neck, fuel filler], of: fuel_system}
fuel_sender: {zh: [油位传感器, 油浮子, 浮子], en: [fuel level sensor, fuel sender, sending unit, fuel sending unit], of: fuel_system}
carburetor: {zh: [化油器], en: [carburetor, carburettor, carb], of: fuel_system}

# Intake
intake: {zh: [进气系统, 进气道, 进气], en: [intake, air intake], of: engine, broad: true}
air_filter: {zh: [空气滤芯, 空滤, 空气滤清器, 空气格, 空气滤, 空虑, 空气虑芯, 进气滤芯], en: [air filter, engine air filter, air cleaner, airbox, air box], of: intake}
throttle_body: {zh: [节气门, 节气阀, 节汽门, 节气门体, 电子节气门, 节器门, 气节门], en: [throttle body, throttle plate, throttle valve, throttlebody], of: intake}
idle_valve: {zh: [怠速马达, 怠速阀, 怠速电机, 怠速控制阀], en: [idle air control valve, IAC, IACV, IAC valve, idle control valve, idle air control, idle valve], of: intake}
intake_manifold: {zh: [进气歧管, 进气支管, 进气歧管垫], en: [intake manifold, inlet manifold, intake gasket, intake manifold gasket], of: intake}
intake_flap: {zh: [进气歧管翻板, 进气翻板], en: [intake runner flaps, swirl flap, intake runner, IMRC, DISA valve], of: intake}
intake_hose: {zh: [进气管, 进气软管], en: [intake hose, intake boot, intake tube, intake pipe], of: intake}
turbo: {zh: [涡轮增压器, 涡轮, 增压器], en: [turbo, turbocharger, supercharger], of: intake}
wastegate: {zh: [泄压阀, 旁通阀], en: [wastegate, waste gate, diverter valve, blow off valve], of: intake}
intercooler: {zh: [中冷器, 中冷管], en: [intercooler, charge pipe, boost hose], of: intake}
vacuum_pump: {zh: [真空泵], en: [vacuum pump], of: engine}

# Exhaust and emissions
exhaust: {zh: [排气管, 排气, 排气系统, 尾气, 排气筒, 尾排], en: [exhaust, exhaust system, tailpipe, tail pipe, exhaust pipe], broad: true}
catalytic_converter: {zh: [三元催化器, 三元催化, 三元, 催化器, 三元催化剂], en: [catalytic converter, cat, catalyst, cat converter, catalytic convertor, catalytic], of: exhaust}
oxygen_sensor: {zh: [氧传感器, 前氧, 后氧, 氧传感, 前氧传感器, 后氧传感器, 空燃比传感器], en: [oxygen sensor, O2 sensor, 02 sensor, O2, lambda sensor, air fuel sensor, air fuel ratio sensor, a/f sensor], of: exhaust}
muffler: {zh: [消声器, 消音器, 排气尾段], en: [muffler, silencer, resonator, back box, backbox], of: exhaust}
exhaust_manifold: {zh: [排气歧管, 排气支管], en: [exhaust manifold, exhaust manifold gasket, header], of: exhaust}
exhaust_joint: {zh: [排气管接口垫, 接口垫, 排气软连接, 排气管垫], en: [flex pipe, exhaust gasket, donut gasket, exhaust flange, flex joint, downpipe], of: exhaust}
exhaust_hanger: {zh: [排气管吊耳, 吊耳, 排气管吊胶, 吊胶], en: [exhaust hanger, exhaust mount, muffler hanger], of: exhaust}
heat_shield: {zh: [隔热板, 隔热罩, 隔热瓦], en: [heat shield, heatshield], of: exhaust}
egr_valve: {zh: [EGR阀, 废气再循环, EGR], en: [EGR valve, EGR, EGR cooler, EGR tube, EGR pipe], of: exhaust}
particulate_filter: {zh: [颗粒捕捉器, 颗粒捕集器, GPF, DPF], en: [DPF, diesel particulate filter, particulate filter, GPF], of: exhaust}
adblue: {zh: [尿素, 车用尿素], en: [AdBlue, diesel exhaust fluid, DEF fluid], of: exhaust}
exhaust_temp_sensor: {zh: [排气温度传感器, 排温传感器], en: [exhaust temperature sensor, EGT sensor], of: exhaust}
exhaust_pressure_sensor: {zh: [压差传感器, 排气压力传感器], en: [DPF pressure sensor, differential pressure sensor, DPFE], of: exhaust}
nox_sensor: {zh: [氮氧传感器, 氮氧化物传感器], en: [NOx sensor], of: exhaust}
air_pump: {zh: [二次空气泵], en: [secondary air pump, secondary air injection, smog pump], of: exhaust}
evap_canister: {zh: [碳罐, 炭罐, 活性炭罐, 活性碳罐], en: [EVAP system, EVAP, charcoal canister, EVAP canister, vapor canister], of: fuel_system}
purge_valve: {zh: [碳罐电磁阀, 炭罐电磁阀, 碳罐阀, 炭罐阀], en: [purge valve, purge solenoid, EVAP purge valve, EVAP solenoid, vent valve, vent solenoid], of: evap_canister}
leak_detection_pump: {zh: [油箱泄漏诊断泵, 泄漏诊断泵], en: [leak detection pump], of: evap_canister}

# Cooling
cooling_system: {zh: [冷却系统, 散热系统, 水路], en: [cooling system, coolant system], broad: true}
coolant: {zh: [防冻液, 冷却液, 冷却水, 水箱水], en: [coolant, antifreeze, anti freeze, radiator fluid], of: cooling_system}
radiator: {zh: [水箱, 散热器, 散热网], en: [radiator, rad], of: cooling_system}
radiator_cap: {zh: [水箱盖, 水壶盖], en: [radiator cap, rad cap, coolant cap, pressure cap], of: cooling_system}
coolant_tank: {zh: [副水箱, 副水壶, 膨胀水壶, 膨胀壶, 防冻液壶, 水壶], en: [coolant reservoir, expansion tank, overflow tank, coolant tank, overflow bottle], of: cooling_system}
coolant_hose: {zh: [水管, 上水管, 下水管, 冷却液管, 暖风水管], en: [coolant hose, radiator hose, heater hose, coolant pipe, coolant line], of: cooling_system}
thermostat: {zh: [节温器, 恒温器, 调温器, 节温气], en: [thermostat, thermostat housing, t stat, tstat], of: cooling_system}
water_pump: {zh: [水泵, 冷却液泵], en: [water pump, waterpump, coolant pump], of: cooling_system}
auxiliary_pump: {zh: [辅助水泵, 附加水泵, 副水泵], en: [auxiliary water pump, aux water pump], of: cooling_system}
radiator_fan: {zh: [散热风扇, 电子扇, 风扇, 冷却风扇, 水箱风扇, 电子风扇], en: [radiator fan, cooling fan, fan, fan clutch, condenser fan], of: cooling_system}
fan_controller: {zh: [风扇控制器, 风扇模块, 风扇电阻], en: [fan control module, fan controller, fan switch], of: cooling_system}
coolant_sensor: {zh: [水温传感器, 水温感应器, 水温感应塞, 冷却液温度传感器, 温控开关], en: [coolant temperature sensor, coolant temp sensor, coolant sensor, temperature sensor, temp sensor, ECT sensor, engine coolant temperature sensor], of: cooling_system}
coolant_level_sensor: {zh: [冷却液液位传感器, 水位传感器], en: [coolant level sensor], of: cooling_system}
freeze_plug: {zh: [水堵], en: [freeze plug, core plug, frost plug], of: cooling_system}

# Heating and air conditioning
air_conditioning: {zh: [空调, 冷气, 空调系统], en: [air conditioning, a/c, AC, aircon, air con, air conditioner, HVAC, climate control, AC on my, a/c on my], broad: true}
heater: {zh: [暖风, 暖气, 热风], en: [heater, defroster], of: air_conditioning, broad: true}
air_vent: {zh: [出风口, 风口, 风道], en: [air vents, vent], of: air_conditioning, broad: true}
ac_compressor: {zh: [空调压缩机, 压缩机, 空调泵, 冷气泵, 电磁离合器, 空调离合器, 压缩机离合器], en: [A/C compressor, AC compressor, compressor, compressor clutch, AC clutch, a/c clutch, AC compressor clutch, a/c compressor clutch], of: air_conditioning}
refrigerant: {zh: [制冷剂, 冷媒, 雪种, 氟利昂, 氟], en: [refrigerant, freon, R134a, R 134a, R134, R1234yf, regas], of: air_conditioning}
condenser: {zh: [冷凝器], en: [condenser, condensor], of: air_conditioning}
evaporator: {zh: [蒸发箱, 蒸发器], en: [evaporator, evaporator core, evap core], of: air_conditioning}
evaporator_sensor: {zh: [蒸发箱温度传感器, 蒸发器温度传感器], en: [evaporator temperature sensor, evaporator sensor], of: air_conditioning}
expansion_valve: {zh: [膨胀阀], en: [expansion valve, orifice tube], of: air_conditioning}
receiver_drier: {zh: [干燥瓶, 干燥罐], en: [receiver drier, receiver dryer, AC accumulator], of: air_conditioning}
ac_line: {zh: [空调管, 空调管路, 空调管道, 低压管, 高压管], en: [A/C line, AC line, AC hose, refrigerant line], of: air_conditioning}
ac_pressure_switch: {zh: [空调压力开关, 压力开关], en: [A/C pressure switch, pressure switch], of: air_conditioning}
ac_drain: {zh: [空调排水管, 空调水, 冷凝水], en: [A/C drain, AC drain, evaporator drain, condensate], of: air_conditioning}
cabin_filter: {zh: [空调滤芯, 空调滤, 空调滤清器, 空调格, 空调滤网, 空调虑芯], en: [cabin air filter, cabin filter, pollen filter], of: air_conditioning}
blower: {zh: [鼓风机, 空调风机, 风机, 暖风机], en: [blower motor, blower, blower fan, heater fan], of: air_conditioning}
blower_resistor: {zh: [鼓风机电阻, 调速电阻, 调速模块], en: [blower resistor, blower motor resistor], of: air_conditioning}
heater_core: {zh: [暖风水箱, 暖风小水箱, 小水箱], en: [heater core, heater matrix], of: air_conditioning}
heater_valve: {zh: [暖风水阀, 暖水阀], en: [heater control valve, heater valve], of: air_conditioning}
blend_door: {zh: [风门电机, 风门, 翻板, 翻板电机, 伺服电机], en: [blend door actuator, blend door, mode door], of: air_conditioning}
climate_panel: {zh: [空调面板, 空调控制面板, 空调开关], en: [climate control panel, HVAC control, climate control module], of: air_conditioning}
recirculation: {zh: [内外循环, 内循环, 外循环], en: [recirculation, recirc, recirculate], of: air_conditioning}

# Transmission and clutch
transmission: {zh: [变速箱, 变速器, 波箱], en: [transmission, gearbox, gear box, tranny, trans, transaxle], broad: true}
dct: {zh: [双离合, 双离合变速箱, DSG, DCT], en: [dual clutch, DCT, DSG, PowerShift], of: transmission, broad: true}
cvt: {zh: [CVT, CVT变速箱, 无级变速, 无极变速], en: [CVT, CVT transmission], of: transmission, broad: true}
transmission_fluid: {zh: [变速箱油, 变速器油, 波箱油, 齿轮油, ATF], en: [transmission fluid, ATF, trans fluid, tranny fluid, transmission oil, gearbox oil, gear oil, CVT fluid], of: transmission}
transmission_filter: {zh: [变速箱滤芯, 变速箱滤网], en: [transmission filter, trans filter], of: transmission}
transmission_pan: {zh: [变速箱油底壳], en: [transmission pan, transmission pan gasket], of: transmission}
transmission_cooler: {zh: [变速箱散热器, 变速箱油冷], en: [transmission cooler, transmission line, cooler line], of: transmission}
transmission_mount: {zh: [变速箱支架, 变速箱机脚, 变速箱悬置], en: [transmission mount, trans mount, gearbox mount], of: transmission}
torque_converter: {zh: [液力变矩器, 变矩器, 变扭器], en: [torque converter, torque convertor], of: transmission}
cvt_belt: {zh: [变速箱钢带, 钢带], en: [CVT belt, CVT chain], of: transmission}
valve_body: {zh: [变速箱阀体, 阀体, 滑阀箱, 机电单元, 油路板, 阀板, 机电控制单元, 机电模块], en: [valve body, mechatronic, shift solenoid, transmission solenoid], of: transmission}
tcm: {zh: [变速箱电脑, 变速箱模块, 变速箱控制单元, TCU, 变速箱控制模块, 波箱电脑, 波箱控制模块], en: [transmission control module, TCM, TCU], of: transmission}
synchro: {zh: [同步器, 同步环], en: [synchros, synchronizer, synchromesh, syncro], of: transmission}
input_shaft: {zh: [一轴轴承, 输入轴, 输入轴轴承, 变速箱轴承], en: [input shaft bearing, input shaft, gearbox bearing], of: transmission}
shifter: {zh: [换挡杆, 换档杆, 挡杆, 档杆, 挡把, 档把, 排挡杆, 排档杆], en: [shifter, gear lever, gear stick, shift lever, gear selector, shift knob], of: transmission}
shift_cable: {zh: [换挡拉线, 换档拉线, 挂挡拉线, 挂档拉线, 换挡机构, 换档机构], en: [shift cable, shifter cable, shift linkage, gear linkage, shifter linkage, shifter bushing], of: transmission}
range_switch: {zh: [挡位开关, 档位开关, 挡位传感器, 档位传感器], en: [neutral safety switch, range sensor, park neutral switch, inhibitor switch], of: transmission}
shift_lock: {zh: [换挡锁止, 换档锁止, 锁止电磁阀], en: [shift interlock, shift lock, shift lock solenoid], of: transmission}
clutch: {zh: [离合器, 离合, 离合器片, 离合片, 压盘, 离合器三件套, 离合三件套], en: [clutch, clutch disc, clutch plate, pressure plate, clutch kit], of: transmission}
release_bearing: {zh: [分离轴承], en: [throwout bearing, throw out bearing, release bearing, pilot bearing], of: clutch}
clutch_cylinder: {zh: [离合器泵, 离合器总泵, 离合器分泵, 离合总泵, 离合分泵], en: [clutch cylinder, slave cylinder, clutch master cylinder, clutch slave, clutch master, clutch fluid], of: clutch}
clutch_cable: {zh: [离合器拉线, 离合拉线], en: [clutch cable], of: clutch}
clutch_switch: {zh: [离合器开关, 离合开关], en: [clutch switch, clutch safety switch], of: clutch}
flywheel: {zh: [飞轮, 双质量飞轮], en: [flywheel, dual mass flywheel, DMF, flexplate, flex plate], of: transmission}

# Drivetrain
drivetrain: {zh: [传动系统, 四驱], en: [drivetrain, drive train, driveline, 4WD, AWD, four wheel drive, all wheel drive], broad: true}
cv_axle: {zh: [半轴球笼, 半轴, 球笼, 内球笼, 外球笼, 驱动轴], en: [CV axle, CV joint, CV, axle, half shaft, halfshaft, CV shaft, axle shaft], of: drivetrain}
cv_boot: {zh: [球笼防尘套, 半轴防尘套], en: [CV boot, axle boot, CV gaiter], of: drivetrain, compound: piece}
axle_seal: {zh: [半轴油封, 差速器油封], en: [axle seal, pinion seal, output shaft seal], of: drivetrain}
driveshaft: {zh: [传动轴, 过桥轴承], en: [driveshaft, drive shaft, prop shaft, propshaft, carrier bearing, center support bearing], of: drivetrain}
u_joint: {zh: [万向节, 十字轴, 十字节], en: [U-joint, universal joint, ujoint], of: drivetrain}
differential: {zh: [差速器, 主减速器, 尾牙, 差速锁], en: [differential, diff, rear diff, ring and pinion], of: drivetrain}
differential_fluid: {zh: [差速器油, 后桥油], en: [differential fluid, diff fluid, diff oil, differential oil], of: drivetrain}
transfer_case: {zh: [分动箱, 分动器], en: [transfer case, transfer box, Haldex], of: drivetrain}

# Brakes
brakes: {zh: [刹车, 制动, 刹车系统, 制动系统, 制动器, 脚刹, 刹车踏板, 制动踏板, 煞车], en: [brakes, brake system, braking system, brake pedal, break pedal, my breaks, front breaks, rear breaks], broad: true, safety: true}
brake_pad: {zh: [刹车片, 刹车皮, 制动片, 摩擦片, 刹车块], en: [brake pads, pad, break pad, wear indicator], of: brakes}
brake_rotor: {zh: [刹车盘, 刹车碟, 制动盘], en: [brake rotors, rotor, brake disc, brake disk, discs, disks], of: brakes}
caliper: {zh: [刹车分泵, 分泵, 卡钳, 刹车卡钳, 制动钳, 制动分泵], en: [brake caliper, caliper, calliper, caliper piston], of: brakes}
caliper_pin: {zh: [分泵导向销, 导向销, 导销, 分泵销, 滑销], en: [caliper slide pins, slide pin, guide pin, caliper pin, slider pin], of: brakes}
brake_hardware: {zh: [刹车片卡簧, 卡簧, 消音片], en: [brake hardware, anti rattle clip, pad clip, brake shim, shim, spring clip], of: brakes}
brake_drum: {zh: [刹车鼓, 鼓刹, 制动鼓, 刹车蹄, 刹车蹄片], en: [drum brakes, brake drum, drum, brake shoe, shoes, wheel cylinder], of: brakes}
brake_fluid: {zh: [刹车油, 制动液, 刹车液], en: [brake fluid, break fluid, brake oil, DOT 3, DOT 4], of: brakes}
brake_line: {zh: [刹车油管, 刹车管, 制动管路, 刹车软管], en: [brake line, brake hose, brake pipe, break line], of: brakes}
master_cylinder: {zh: [刹车总泵, 总泵, 制动总泵, 制动主缸], en: [master cylinder, brake master cylinder], of: brakes}
proportioning_valve: {zh: [刹车分配阀, 感载阀], en: [proportioning valve], of: brakes}
brake_booster: {zh: [真空助力泵, 真空助力器, 刹车助力泵, 刹车助力器, 刹车助力, 真空助力], en: [brake booster, booster, brake servo, vacuum booster], of: brakes}
backing_plate: {zh: [刹车盘挡板, 刹车挡板, 刹车盘护板], en: [dust shield, backing plate, brake shield], of: brakes}
parking_brake: {zh: [手刹, 电子手刹, 驻车制动, 手刹线, 手刹拉线], en: [parking brake, handbrake, hand brake, e brake, ebrake, emergency brake], of: brakes}
abs: {zh: [ABS, ABS泵, 防抱死, ABS模块], en: [ABS, ABS module, ABS pump, anti lock], of: brakes}
abs_sensor: {zh: [轮速传感器, ABS传感器], en: [ABS sensor, wheel speed sensor, tone ring, reluctor ring], of: brakes}
pad_wear_sensor: {zh: [刹车片感应线, 刹车感应线, 刹车报警线], en: [pad wear sensor, brake wear sensor, brake pad sensor], of: brakes}

# Suspension
chassis: {zh: [底盘, 车底, 地盘], en: [chassis, undercarriage, underbody, under the car, underside], broad: true}
suspension: {zh: [悬挂, 悬架, 前悬, 后悬, 前悬挂, 后悬挂, 悬挂系统], en: [suspension], broad: true}
shock_absorber: {zh: [减震器, 减震, 避震, 避震器, 减振器, 减振, 前减, 后减, 前减震, 后减震, 前减震器, 后减震器, 前避震, 后避震], en: [shocks and struts, shock, strut, shock absorber, damper, coilover], of: suspension}
strut_mount: {zh: [减震器顶胶, 顶胶, 减震顶胶, 塔顶, 平面轴承, 压力轴承, 避震顶胶, 机顶胶, 减震器上座, 减震轴承, 减震器轴承, 减震器平面轴承], en: [strut mount, top mount, strut bearing, shock mount, top hat, upper mount], of: suspension}
spring: {zh: [弹簧, 减震弹簧, 避震弹簧, 钢板弹簧, 板簧], en: [springs, coil spring, leaf spring], of: suspension, compound: piece}
bump_stop: {zh: [缓冲块, 缓冲胶], en: [bump stop, bumpstop], of: suspension}
air_suspension: {zh: [空气悬挂, 空气悬架, 空气减震], en: [air suspension, air spring, air ride], of: suspension}
height_sensor: {zh: [车身高度传感器, 高度传感器], en: [ride height sensor, height sensor], of: suspension}
control_arm: {zh: [下摆臂, 摆臂, 下支臂, 三角臂, 控制臂, 悬挂臂, 支臂, 上摆臂, 下悬臂, 下肢臂, 下支臂总成, 下托臂], en: [control arm, lower control arm, wishbone, trailing arm, LCA, suspension arm], of: suspension}
bushing: {zh: [胶套, 衬套, 橡胶套, 橡胶衬套], en: [bushings, bush], of: suspension, compound: head}
control_arm_bushing: {zh: [下摆臂胶套, 摆臂胶套, 下摆臂衬套, 摆臂衬套, 下支臂胶套, 三角臂胶套, 控制臂衬套], en: [control arm bushings, lower control arm bushing, wishbone bush, trailing arm bushing], of: bushing}
sway_bar_bushing: {zh: [平衡杆胶套, 稳定杆胶套, 平衡杆衬套, 稳定杆衬套, 开口胶], en: [sway bar bushings, stabilizer bushing, anti roll bar bush, swaybar bushing], of: bushing}
ball_joint: {zh: [球头, 下摆臂球头, 摆臂球头, 下球头], en: [ball joint, balljoint], of: suspension, compound: piece}
sway_bar: {zh: [平衡杆, 稳定杆, 防倾杆, 横向稳定杆], en: [sway bar, swaybar, stabilizer bar, anti roll bar], of: suspension}
sway_bar_link: {zh: [平衡杆连杆, 小连杆, 小吊杆, 李子串, 平衡杆球头, 稳定杆连杆, 平衡杆小连杆, 平衡杆拉杆, 稳定杆球头, 平衡杆吊杆, 竖拉杆, 小拉杆, 小立杆, 平衡杆小吊杆, 平衡杆连接杆, 稳定杆连接杆], en: [sway bar link, end link, stabilizer link, drop link, sway bar end link, swaybar link, endlink, sway link, stabilizer bar link, anti roll bar link], of: suspension}
subframe: {zh: [副车架, 元宝梁], en: [subframe, sub frame, crossmember, cross member], of: chassis}
rear_axle: {zh: [后桥, 后轴, 扭力梁], en: [rear axle, torsion beam], of: chassis}
knuckle: {zh: [羊角, 转向节], en: [steering knuckle, knuckle, spindle], of: suspension}
undertray: {zh: [发动机护板, 下护板, 底盘护板, 护板], en: [splash shield, undertray, under tray, skid plate, belly pan, splash guard], of: chassis}

# Steering
steering: {zh: [转向系统, 转向, 转向助力, 方向助力, 助力转向], en: [steering, power steering, steering system], broad: true, safety: true}
steering_wheel: {zh: [方向盘], en: [steering wheel], broad: true}
steering_rack: {zh: [方向机, 转向机, 转向器], en: [steering rack, rack and pinion, rack, steering gear, steering box, power steering rack], of: steering}
tie_rod: {zh: [转向拉杆, 横拉杆, 拉杆球头, 方向机球头, 方向机拉杆, 转向球头, 外球头, 内球头, 拉杆], en: [tie rod, tie rod end, track rod, track rod end, tierod, drag link, pitman arm, idler arm], of: steering}
steering_column: {zh: [转向柱, 转向管柱, 方向柱, 转向中间轴, 转向万向节, 方向机万向节], en: [steering column, steering shaft, intermediate shaft, steering coupler], of: steering}
steering_pump: {zh: [转向助力泵, 助力泵, 方向助力泵], en: [power steering pump, steering pump, PS pump], of: steering}
steering_fluid: {zh: [转向助力油, 助力油, 方向机油, 方向助力油, 助力液, 转向油], en: [power steering fluid, steering fluid, PS fluid], of: steering}
steering_hose: {zh: [助力油管, 转向油管], en: [power steering hose, power steering line], of: steering}
electric_steering: {zh: [电子助力, 电动助力, 助力电机, EPS], en: [electric power steering, EPS], of: steering}
steering_angle_sensor: {zh: [转角传感器, 方向盘角度传感器, 转向角传感器], en: [steering angle sensor], of: steering}
steering_lock: {zh: [方向盘锁, 方向锁, 转向锁], en: [steering lock, steering wheel lock], of: steering_wheel}
clock_spring: {zh: [气囊游丝, 游丝, 时钟弹簧], en: [clock spring, clockspring], of: steering_wheel}

# Wheels and tires
wheel: {zh: [车轮, 轮子, 轱辘], en: [wheel], broad: true}
front_wheel: {zh: [前轮, 左前轮, 右前轮], en: [front wheel, front end, front left wheel, front right wheel], of: wheel, broad: true}
rear_wheel: {zh: [后轮, 左后轮, 右后轮], en: [rear wheel, back wheel, rear left wheel, rear right wheel], of: wheel, broad: true}
tire: {zh: [轮胎, 车胎, 前胎, 后胎, 胎面, 胎侧, 胎壁, 前轮胎, 后轮胎, 车轮胎, 左前轮胎, 右前轮胎, 左后轮胎, 右后轮胎], en: [tires, tyre, tread, sidewall, side wall, belt separation, tread separation], of: wheel, catch_all: true}
winter_tire: {zh: [雪地胎, 冬季胎], en: [winter tires, snow tire, winter tyre], of: tire}
spare_tire: {zh: [备胎], en: [spare tire, spare tyre, spare wheel, space saver], of: tire}
rim: {zh: [轮毂, 轮圈, 钢圈, 轮辋, 车轮毂, 前轮毂, 后轮毂, 轮骨, 轮股], en: [rims, alloy wheel, alloys, bent wheel, hubcap], of: wheel}
lug_nut: {zh: [轮胎螺丝, 轮毂螺丝, 轮胎螺栓, 轮胎螺母], en: [lug nuts, lug, lugnut, wheel nut, wheel bolt, wheel stud, lug bolt], of: wheel}
tire_valve: {zh: [气门嘴, 气门芯, 气嘴], en: [tire valve, valve stem, valve core], of: wheel}
tpms: {zh: [胎压监测, 胎压传感器, 胎压检测], en: [TPMS sensor, TPMS, tire pressure sensor, tyre pressure sensor], of: wheel}
bearing: {zh: [轴承], en: [bearing], compound: piece}
wheel_bearing: {zh: [轮毂轴承, 车轮轴承, 前轮轴承, 后轮轴承, 轴头, 哈夫, 前轴承, 后轴承, 前轮毂轴承, 后轮毂轴承, 左前轮轴承, 右前轮轴承, 左后轮轴承, 右后轮轴承], en: [wheel bearing, hub bearing, wheel hub, hub assembly, hub, front wheel bearing, rear wheel bearing], of: bearing}

# Electrics
electrics: {zh: [电路, 电气系统, 电器], en: [electrics, electrical, electrical system, electronics], broad: true}
battery: {zh: [电瓶, 蓄电池, 电池, 小电瓶, 电平, 畜电池], en: [battery, batteries, 12v battery, new car battery], of: electrics}
battery_terminal: {zh: [电瓶桩头, 桩头, 电瓶接头, 电瓶线, 接线柱, 电瓶夹, 电瓶桩, 电瓶正负极, 电瓶头], en: [battery terminals, terminal, battery cable, battery connection, battery post, battery clamp, battery lead, negative cable, positive cable], of: electrics}
battery_sensor: {zh: [电瓶传感器, 蓄电池传感器], en: [battery sensor, battery current sensor], of: electrics}
alternator: {zh: [发电机, 电压调节器], en: [alternator, voltage regulator, charging system, alternater], of: electrics}
ground_wire: {zh: [搭铁线, 搭铁, 地线, 接地线, 打铁线], en: [ground wire, ground connection, ground strap, bad ground, grounds, ground cable, grounding, engine ground, earth strap, bad earth, loose ground, chassis ground], of: electrics, compound: head}
fuse: {zh: [保险丝, 保险盒, 保险丝盒, 熔断器, 保险片, 保险烧, 烧保险, 保险坏, 保险断, 保险有没有烧, 保险是否烧, 保险没有烧, 保险是不是烧], en: [fuse, fuse box, fusebox, fusible link], of: electrics, compound: head}
relay: {zh: [继电器], en: [relay, starter relay, fuel pump relay, main relay], of: electrics, compound: head}
wiring: {zh: [线束或线路, 线路, 线束, 电线, 电瓶线路, 点火线路], en: [wiring, wire, wiring harness, harness, loom], of: electrics, compound: head, catch_all: true}
ecu: {zh: [发动机电脑, 电脑板, ECU, 发动机控制单元, 发动机模块, 电脑版], en: [ECU, ECM, PCM, engine computer, engine control module, engine control unit], of: electrics, catch_all: true}
bcm: {zh: [车身控制模块, 车身电脑, 车身模块, BCM], en: [body control module, BCM, TIPM], of: electrics}
can_bus: {zh: [CAN总线, CAN线, 网关], en: [CAN bus, canbus, gateway module], of: electrics}
module: {zh: [控制模块, 模块, 控制单元], en: [control module, module], of: electrics, broad: true, compound: piece}
switch: {zh: [开关, 按键, 按钮], en: [switch, button], of: electrics, broad: true, compound: head}
column_switch: {zh: [组合开关, 大灯开关, 灯光开关, 雨刮开关, 转向灯开关], en: [multifunction switch, combination switch, headlight switch, turn signal switch, wiper switch, stalk], of: electrics}
solenoid: {zh: [电磁阀], en: [solenoid], of: electrics, compound: head}
obd_port: {zh: [OBD接口, 诊断接口], en: [OBD port, OBD2 port, diagnostic port], of: electrics, broad: true}
power_socket: {zh: [点烟器, 点烟口], en: [cigarette lighter, 12v socket, power outlet, 12v outlet], of: electrics}
horn: {zh: [喇叭, 鸣笛], en: [horn], of: electrics}
car_key: {zh: [车钥匙, 钥匙, 遥控钥匙, 遥控器, 智能钥匙, 遥控, 锁匙], en: [key fob, fob, keyfob, car key, spare key, smart key, transponder], of: electrics, catch_all: true}
key_battery: {zh: [钥匙电池, 遥控器电池, 纽扣电池], en: [key fob battery, fob battery, key battery], of: car_key}
keyless: {zh: [无钥匙进入, 一键启动, 远程启动], en: [keyless entry, keyless, remote start, remote starter, push to start], of: electrics}
immobilizer: {zh: [防盗系统, 防盗, 防盗器, 报警器], en: [anti-theft system, immobilizer, immobiliser, anti theft, alarm, security system, passlock], of: electrics}
start_stop: {zh: [自动启停, 启停, 起停], en: [auto start-stop, start stop, stop start, start/stop, stop/start], of: electrics}
cruise_control: {zh: [定速巡航, 巡航, 自适应巡航], en: [cruise control, adaptive cruise], of: electrics}
stability_control: {zh: [车身稳定系统, ESP, ESC, 牵引力控制], en: [traction control, stability control, ESP, ESC, VSC, StabiliTrak], of: electrics}
auto_hold: {zh: [自动驻车, autohold], en: [auto hold, hill assist, hill start assist], of: electrics}
driver_assist: {zh: [驾驶辅助, 车道保持, 车道偏离, 盲区监测, 并线辅助, 主动刹车, 碰撞预警], en: [driver assistance, lane assist, lane keep, lane departure, blind spot monitor, collision warning], of: electrics}

# Sensors
sensor: {zh: [传感器, 感应器], en: [sensor], broad: true, compound: head}
maf_sensor: {zh: [空气流量计, 空气流量传感器, 流量计], en: [MAF sensor, MAF, mass air flow sensor, mass airflow sensor, mass air flow, mass airflow, air flow meter, airflow sensor, air flow sensor], of: sensor}
map_sensor: {zh: [进气压力传感器, 歧管压力传感器, 增压压力传感器], en: [MAP sensor, manifold pressure sensor, boost sensor], of: sensor}
intake_temp_sensor: {zh: [进气温度传感器], en: [intake air temperature sensor, IAT sensor, IAT], of: sensor}
crank_sensor: {zh: [曲轴位置传感器, 曲轴传感器, 转速传感器], en: [crankshaft position sensor, crank sensor, crankshaft sensor, crank position sensor, CKP], of: sensor}
cam_sensor: {zh: [凸轮轴位置传感器, 凸轮轴传感器, 相位传感器], en: [camshaft position sensor, cam sensor, camshaft sensor, cam position sensor], of: sensor}
throttle_sensor: {zh: [节气门位置传感器, 节气门传感器, 油门踏板传感器], en: [throttle position sensor, TPS, throttle sensor, pedal position sensor], of: sensor}
knock_sensor: {zh: [爆震传感器], en: [knock sensor], of: sensor}
oil_pressure_sensor: {zh: [机油压力传感器, 机油感应塞, 机油压力开关, 机油传感器], en: [oil pressure sensor, oil pressure switch, oil pressure sender, oil sensor], of: sensor}
speed_sensor: {zh: [车速传感器], en: [speed sensor, vehicle speed sensor], of: sensor}
ambient_sensor: {zh: [室外温度传感器, 车外温度传感器, 环境温度传感器], en: [ambient temperature sensor, outside temperature sensor, ambient temp sensor], of: sensor}
rain_sensor: {zh: [雨量传感器, 光线传感器], en: [rain sensor, light sensor], of: sensor}
parking_sensor: {zh: [倒车雷达, 雷达, 泊车雷达, 前雷达], en: [parking sensors, park assist, reversing sensor], of: sensor}

# Lights
lights: {zh: [车灯, 灯光, 灯], en: [lights, lamp], broad: true}
headlight: {zh: [大灯, 前大灯, 近光灯, 远光灯, 近光, 远光, 前照灯], en: [headlights, headlamp, head light, low beam, high beam, dipped beam], of: lights}
bulb: {zh: [灯泡, 卤素灯], en: [bulb, light bulb, lightbulb, halogen], of: lights}
led_light: {zh: [LED灯, LED, LED大灯], en: [LED bulbs, LEDs, LED headlight, LED light], of: lights}
xenon_light: {zh: [氙气灯, 氙气大灯, 疝气灯, 疝气大灯, 氙灯, 安定器], en: [HID lights, xenon, HIDs, ballast], of: lights}
projector_lens: {zh: [透镜, 双光透镜], en: [projector lens, projector housing], of: lights}
tail_light: {zh: [尾灯, 后尾灯, 倒车灯, 牌照灯], en: [tail lights, taillight, reverse light, rear light, license plate light], of: lights}
brake_light: {zh: [刹车灯, 制动灯], en: [brake lights, stop light bulb, break light], of: lights}
brake_light_switch: {zh: [刹车灯开关, 刹车开关, 制动开关, 制动灯开关], en: [brake light switch, brake switch, brake pedal switch], of: lights}
turn_signal: {zh: [转向灯, 转弯灯, 双闪, 闪光器, 双闪灯], en: [turn signal, blinker, indicators, hazard light, flasher], of: lights}
fog_light: {zh: [雾灯], en: [fog lights, fog lamp, foglight], of: lights}
running_light: {zh: [日行灯, 日间行车灯, 示宽灯, 示廓灯, 行车灯, 小灯], en: [daytime running lights, DRL, running light, parking light, side light], of: lights}
interior_light: {zh: [阅读灯, 室内灯, 顶灯, 氛围灯, 后备箱灯], en: [interior lights, dome light, map light], of: lights}

# Body
body: {zh: [车身, 车体], en: [bodywork, body panel], broad: true}
paint: {zh: [车漆, 漆面, 油漆], en: [paint, paintwork, clear coat, clearcoat], of: body, broad: true}
frame: {zh: [大梁, 纵梁, 车架], en: [frame, frame rail, unibody, strut tower, shock tower], of: body}
bumper: {zh: [保险杠, 前杠, 后杠, 前保险杠, 后保险杠], en: [bumper], of: body}
grille: {zh: [中网, 格栅, 进气格栅], en: [grille, grill], of: body}
fender: {zh: [翼子板, 叶子板, 轮眉], en: [fender, quarter panel, wheel arch], of: body}
fender_liner: {zh: [翼子板内衬, 叶子板内衬, 内衬, 挡泥板, 前挡泥板], en: [fender liner, wheel well liner, mud flap, inner fender, arch liner], of: body}
sill: {zh: [门槛, 侧裙, 下边梁], en: [rocker panel, sill, side skirt], of: body}
hood: {zh: [引擎盖, 机盖, 发动机盖, 机舱盖], en: [hood, bonnet], of: body, broad: true}
hood_latch: {zh: [机盖锁, 引擎盖锁, 机盖拉线], en: [hood latch, hood release, bonnet catch, hood cable], of: hood}
trunk: {zh: [后备箱, 后备厢, 尾箱, 尾门, 行李箱, 后背箱, 电动尾门], en: [trunk, tailgate, liftgate, hatch, boot lid], of: body, broad: true}
trunk_latch: {zh: [后备箱锁, 尾门锁, 后备箱锁块, 尾箱锁], en: [trunk latch, tailgate latch, trunk lock, boot latch], of: trunk}
lift_support: {zh: [撑杆, 液压杆, 支撑杆], en: [lift supports, gas strut, hood strut, trunk strut], of: body}
roof: {zh: [车顶, 行李架], en: [roof, roof rack, convertible top], of: body, broad: true}
spoiler: {zh: [尾翼, 扰流板], en: [spoiler], of: body}
pillar: {zh: [立柱, A柱, B柱, C柱], en: [pillar], of: body, broad: true}
door: {zh: [车门, 前门, 后门, 主驾门, 副驾门, 驾驶门], en: [door], of: body, broad: true}
door_lock: {zh: [门锁, 锁块, 车门锁, 中控锁, 闭锁器, 锁扣, 锁芯, 儿童锁], en: [door lock, lock actuator, door latch, latch, central locking, power lock, door lock actuator, striker], of: door}
door_switch: {zh: [门控开关, 门碰开关, 门灯开关], en: [door switch, door ajar switch, door sensor], of: door}
door_handle: {zh: [门把手, 门拉手, 车门把手, 门锁拉线, 车门拉线, 门锁拉索], en: [door handle], of: door}
door_hinge: {zh: [车门铰链, 铰链, 限位器, 合页, 车门限位器], en: [door hinge, hinge, door check, check strap], of: door}
door_panel: {zh: [门板, 车门内饰板, 门内饰板], en: [door panel, door card], of: door}
weatherstrip: {zh: [密封条, 胶条, 密封胶条], en: [weatherstripping, weather stripping, weatherstrip, weather strip, door seal, window seal], of: body}
window: {zh: [车窗, 玻璃, 窗户, 车窗玻璃], en: [window, glass, power window], of: body, broad: true}
window_regulator: {zh: [玻璃升降器, 升降器, 升降电机, 车窗电机, 升降机], en: [window regulator, window motor], of: window}
window_switch: {zh: [车窗开关, 升降开关, 升降器开关], en: [window switch, master switch], of: window}
window_channel: {zh: [玻璃导槽, 导槽, 泥槽, 呢槽], en: [window channel, window track], of: window}
windshield: {zh: [挡风玻璃, 前挡, 前挡风, 风挡, 前挡风玻璃, 前挡玻璃, 档风玻璃, 后挡玻璃, 后档玻璃, 前档玻璃], en: [windshield, windscreen], of: window}
rear_defogger: {zh: [后窗加热, 后挡加热, 加热丝], en: [rear defroster, rear defogger, heated rear window], of: window}
window_film: {zh: [车膜, 贴膜, 太阳膜, 隔热膜], en: [window tint, tint, window film], of: window}
sunroof: {zh: [天窗, 全景天窗], en: [sunroof, moonroof, sun roof, moon roof], of: body, broad: true}
sunroof_track: {zh: [天窗轨道, 天窗导轨, 天窗滑轨], en: [sunroof track, sunroof rail], of: sunroof}
drain_hole: {zh: [排水孔, 排水管, 排水口, 天窗排水孔, 天窗排水管, 流水槽], en: [drain holes, sunroof drain, drain tube, cowl drain, clogged drain], of: body}
mirror: {zh: [后视镜, 反光镜, 倒车镜], en: [mirror, side mirror, wing mirror, rear view mirror], of: body}
wiper: {zh: [雨刮, 雨刷, 雨刮器, 雨刷器, 雨刮片, 雨刷片], en: [wipers, wiper blade, windshield wiper, windscreen wiper, wiper arm], of: body}
wiper_motor: {zh: [雨刮电机, 雨刷电机, 雨刮连杆], en: [wiper motor, wiper linkage], of: wiper}
washer: {zh: [喷水电机, 喷水嘴, 喷水壶, 喷水泵], en: [washer pump, washer nozzle, washer jet, windshield washer], of: wiper}
washer_fluid: {zh: [玻璃水, 雨刮水], en: [washer fluid, wiper fluid, screenwash, windshield washer fluid, windshield wiper fluid], of: wiper}

# Cabin
cabin: {zh: [车内, 内饰, 驾驶室, 车厢, 驾驶舱], en: [cabin, interior], broad: true}
dashboard: {zh: [中控, 中控台, 仪表台, 工作台], en: [dashboard, dash, center console, centre console], of: cabin, broad: true}
instrument_cluster: {zh: [仪表盘, 仪表, 组合仪表], en: [instrument cluster, cluster, gauge cluster, instrument panel], of: cabin, broad: true}
fuel_gauge: {zh: [油表, 油量表, 燃油表], en: [fuel gauge, gas gauge, petrol gauge], of: instrument_cluster, broad: true}
temperature_gauge: {zh: [水温表, 水温], en: [temperature gauge, temp gauge, coolant temperature, coolant temp], of: instrument_cluster, broad: true}
speedometer: {zh: [车速表, 里程表, 时速表, 迈速表, 码表], en: [speedometer, speedo, odometer], of: instrument_cluster, broad: true}
tachometer: {zh: [转速表], en: [tachometer, tach, rev counter], of: instrument_cluster, broad: true}
glovebox: {zh: [手套箱, 储物箱, 储物盒], en: [glove box, glovebox, glove compartment], of: cabin}
armrest: {zh: [扶手箱, 中央扶手], en: [armrest, arm rest], of: cabin}
parcel_shelf: {zh: [后备箱隔板, 后隔板, 遮物帘, 衣帽架], en: [parcel shelf, rear deck, cargo cover], of: cabin}
headliner: {zh: [顶棚, 遮阳板, 眼镜盒], en: [headliner, headlining, sun visor], of: cabin}
floor_mat: {zh: [脚垫, 地毯, 地胶], en: [floor mats, carpet], of: cabin}
seat: {zh: [座椅, 座位, 靠背, 头枕, 坐椅], en: [seat, headrest], of: cabin, broad: true}
seat_rail: {zh: [座椅滑轨, 座椅导轨, 座椅轨道], en: [seat rail, seat track], of: seat}
seat_heater: {zh: [座椅加热], en: [heated seats, seat heater], of: seat}
seat_cover: {zh: [座套, 坐垫, 座垫], en: [seat covers, upholstery], of: seat}
seat_belt: {zh: [安全带], en: [seat belt, seatbelt, pretensioner], of: cabin, safety: true}
child_seat: {zh: [儿童座椅, 安全座椅, 儿童安全座椅], en: [child seat, baby seat, isofix], of: cabin}
airbag: {zh: [安全气囊, 气囊, 气帘], en: [airbag, air bag, SRS], of: cabin, safety: true}
occupancy_sensor: {zh: [座椅传感器, 座椅占用传感器], en: [seat occupancy sensor, occupancy sensor, seat sensor], of: airbag}
pedal: {zh: [踏板], en: [pedal], of: cabin, broad: true}
accelerator: {zh: [油门, 油门踏板], en: [gas pedal, accelerator, accelerator pedal, throttle], of: pedal, broad: true}
clutch_pedal: {zh: [离合器踏板, 离合踏板], en: [clutch pedal], of: pedal, broad: true}
throttle_cable: {zh: [油门拉线, 油门线], en: [throttle cable, accelerator cable], of: pedal}

# Infotainment
head_unit: {zh: [车机, 中控屏, 大屏, 显示屏, 屏幕, 多媒体, 触摸屏, 收音机, CD机], en: [head unit, radio, stereo, infotainment, touchscreen, touch screen, headunit, CD player], of: electrics}
navigation: {zh: [导航, 地图], en: [navigation, sat nav, satnav, GPS], of: head_unit}
bluetooth: {zh: [蓝牙], en: [Bluetooth], of: head_unit}
phone_link: {zh: [手机互联, CarPlay, CarLife], en: [CarPlay, Android Auto], of: head_unit}
usb_port: {zh: [USB接口, USB, U盘], en: [USB port, USB, aux port, aux input], of: head_unit}
speaker: {zh: [音响, 扬声器, 功放, 低音炮, 音箱], en: [speakers, amplifier, subwoofer, sound system], of: electrics}
antenna: {zh: [天线], en: [antenna, aerial], of: electrics}
backup_camera: {zh: [倒车影像, 摄像头, 倒影, 全景影像, 倒车影象], en: [backup camera, reversing camera, reverse camera, rear camera, back up camera], of: electrics}
dash_cam: {zh: [行车记录仪, 记录仪], en: [dash cam, dashcam, dash camera], of: electrics}

# Hybrid and electric
traction_battery: {zh: [动力电池, 电池包, 电池组, 高压电池, 混动电池, 三元锂电池], en: [hybrid battery, traction battery, battery pack, high voltage battery, HV battery, EV battery]}
drive_motor: {zh: [驱动电机, 电动机], en: [drive motor, traction motor], of: drivetrain}
inverter: {zh: [逆变器, 电机控制器], en: [inverter, DC DC converter], of: electrics}
ev_charger: {zh: [充电桩, 充电枪, 充电口, 车载充电机], en: [EV charger, charging port, charge port, charging station, onboard charger, wallbox], of: electrics}

# Oils and additives
engine_oil: {zh: [机油, 润滑油, 发动机机油, 车机油], en: [engine oil, oil, motor oil], catch_all: true}
synthetic_oil: {zh: [全合成机油, 全合成, 合成机油], en: [synthetic oil, full synthetic, synthetic], of: engine_oil}
blended_oil: {zh: [半合成机油, 半合成], en: [synthetic blend, semi synthetic], of: engine_oil}
oil_0w20: {zh: [0W-20 机油, 0W-20机油], en: [0W-20 oil, 0W-20, 0W20], of: engine_oil, catch_all: true}
oil_0w30: {zh: [0W-30 机油, 0W-30机油], en: [0W-30 oil, 0W-30, 0W30], of: engine_oil, catch_all: true}
oil_0w40: {zh: [0W-40 机油, 0W-40机油], en: [0W-40 oil, 0W-40, 0W40], of: engine_oil, catch_all: true}
oil_5w20: {zh: [5W-20 机油, 5W-20机油], en: [5W-20 oil, 5W-20, 5W20], of: engine_oil, catch_all: true}
oil_5w30: {zh: [5W-30 机油, 5W-30机油], en: [5W-30 oil, 5W-30, 5W30], of: engine_oil, catch_all: true}
oil_5w40: {zh: [5W-40 机油, 5W-40机油], en: [5W-40 oil, 5W-40, 5W40], of: engine_oil, catch_all: true}
oil_10w30: {zh: [10W-30 机油, 10W-30机油], en: [10W-30 oil, 10W-30, 10W30], of: engine_oil, catch_all: true}
oil_10w40: {zh: [10W-40 机油, 10W-40机油], en: [10W-40 oil, 10W-40, 10W40], of: engine_oil, catch_all: true}
oil_15w40: {zh: [15W-40 机油, 15W-40机油], en: [15W-40 oil, 15W-40, 15W40], of: engine_oil, catch_all: true}
mineral_oil: {zh: [矿物油, 矿物质机油, 矿物机油], en: [conventional oil, mineral oil, dino oil], of: engine_oil}
fuel_additive: {zh: [燃油添加剂, 燃油宝, 添加剂, 汽油添加剂, 燃油清洁剂], en: [fuel additive, injector cleaner, fuel injector cleaner, fuel system cleaner, Seafoam, sea foam, Techron, additive, fuel stabilizer]}
oil_additive: {zh: [机油添加剂, 抗磨剂, 机油精], en: [oil additive, oil stabilizer, oil treatment]}
stop_leak: {zh: [堵漏剂, 止漏剂], en: [stop leak, head gasket sealer, radiator sealer]}
sealant: {zh: [密封胶, 打胶], en: [sealant, RTV, gasket maker, JB Weld, epoxy]}

# Small parts found all over the car
seal: {zh: [密封垫, 油封, 密封圈, 垫片, 胶圈, O型圈], en: [gasket or seal, gasket, seal, o ring, oring], compound: piece, catch_all: true}
hose: {zh: [管路, 软管, 油管, 胶管], en: [hose], broad: true, compound: piece}
clamp: {zh: [卡箍, 管夹], en: [hose clamp, jubilee clip], compound: head}
clip: {zh: [卡扣, 卡子], en: [trim clips, plastic clip, push pin, retaining clip], compound: head}
filter: {zh: [滤芯, 滤清器, 三滤, 滤网], en: [filter], broad: true}
fluid: {zh: [油液], en: [fluid], broad: true}
