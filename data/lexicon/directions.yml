# Terms that are told as a quantity and a direction. Patterns are regular expressions, as in cues.yml.

# --- What may stand between a quantity and its direction ---
link:
  - '越来越|有一?点儿?|有些|有时候?|一直|总是?|老是?|经常|突然|忽然|明显|特别|非常|比较|稍微?|已经|还是?|感觉|显示|提示|指针|读数|开始|逐渐|慢慢|不断|不停|持续|莫名|怎么|为什么|这么|那么|异常|严重|好像|可能|是否|确实|比[\u4e00-\u9fff]{2,3}?|[踩打开]起来|踩着|踩下去|变得?|[检看查]{1,2}[了过]|没有|不够|[很太偏过好超较略挺也都又就会是并更发的了得不没未有]'
  - '(?:''s| (?:is|are|was|were|has|have|had|been|be|being|gets?|getting|got|gotten|goes|going|gone|went|go|keeps?|kept|stays?|runs?|running|ran|reads?|reading|shows?|showing|feels?|feeling|felt|seems?|seemed|looks?|looked|becomes?|became|becoming|blows?|blowing|starts?|started|come|comes|came|coming|turn|turning|to|too|very|so|way|really|quite|pretty|a bit|a little|kind of|kinda|slightly|super|extremely|unusually|rather|much|still|always|now|also|all|just|even|that|slowly|suddenly|steadily|constantly|sometimes|does|did|do|will|not|never|no longer|\w+n''t|(?:is|was|does|did|wo|do)nt)\b)'
negator: ['不(?![断停])|没|未|\b(?:not|never|no longer|\w+n''t|(?:is|was|does|did|wo|do)nt)\b']
either_way: ['([\u4e00-\u9fff]{1,2})[不没]\1']

# --- Directions: the words that follow a quantity and, under `_before`, those that lead up to it ---
high: ['高(?![速温压转档挡手配级度低端效清品性位])|超过(?:了?上限|最高|max)|超标|到红[线区]', 'high(?:er)?(?! (?:speed|mile|rpm|beam|pitch|quality|pressure|temp))|elevated|(?:above|over|past) (?:the )?(?:max\w*|full|normal)|in(?:to)? the red']
high_before: ['过高的?', '(?:high|excessive|elevated) (?:engine )?']
low: ['低(?![速温压转档挡配频端位])|不足|不够(?![\u4e00-\u9fff]?[高热冷凉亮])|到下限|见底', 'low(?:er)?(?! (?:speed|mile|rpm|beam|pitch|quality|pressure|temp))|(?:below|under) (?:the )?(?:min\w*|normal)']
low_before: ['过低的?|缺少?', '(?:low(?: on)?|not enough|too little|insufficient) (?:engine )?']
rising: ['升高|上升|上涨|增高|增多|增加|增大|变多|飙升|猛涨|往上[升涨走]|涨|越来越[高多]', 'ris(?:es?|ing|en)|rose|climb(?:s|ed|ing)?|increas(?:es?|ed|ing)|spik(?:es?|ed|ing)|(?:go(?:es|ing|ne)?|went|creep\w*|shoots?|shot) up(?! and down)|higher and higher']
rising_before: ['(?:rising|climbing|increasing) ']
falling: ['下降|降低|减少|变少|下掉|往下[掉降]|越来越[低少]|少得快|少的快', '(?:drop(?:s|ped|ping)?|fall(?:s|ing|en)?|fell)(?! (?:off|out))|decreas(?:es?|ed|ing)|dip(?:s|ped|ping)|(?:go(?:es|ing|ne)?|went) down(?! and up)|lower and lower']
falling_before: ['(?:falling|losing) ']
much: ['(?<=[太过偏])多|加?多了', 'too full|overfull']
much_before: ['too much ']
little: ['(?<![多至])少(?![见数量])', 'empty']
hard: ['硬(?![件是])|[沉重](?![新启复要量装影])|踩不下去?|踩不动', '(?:rock )?(?:hard(?:er)?(?! to (?!press|push|turn))|stiff(?:er)?|heav(?:y|ier))']
hard_before: ['(?:stiff|heavy) ']
soft: ['软(?![件管])|绵|(?<=[很太偏变点些别常较越])轻(?![微松轻踩点])', 'soft(?:er)?|(?<=too )light|(?<=very )light|(?<=feels )light|(?<=is )light(?:er)?']
soft_before: ['soft ']
hot: ['[热烫](?![车风机了后的时启])', '(?:hot|warm)(?! (?:start|weather|day))']
cold: ['制冷|[冷凉](?![车却媒凝启机风气])', '(?:cold|cool(?:ing)?)(?! (?:start|weather|day|fan|system))']
fine: ['正常(?![范值应是情多])|没有?问题|够的', '(?:fine|normal|ok|okay|good|full|correct)(?! (?:for|of|synthetic|range))']
none: ['(?<!有)(?:没有?|无)(?=了?[\s,.。!~;)]*$)', 'none|zero']
none_before: ['(?:(?<!有)没有?|无|未)(?:任何|报|读到|读出|检测到|发现)?|[读查测]不[到出]', '(?:no|zero|without(?: any)?|(?:not|\w+n''t) \w+ any) (?:(?:stored|pending|error|fault|trouble|engine|obd\w*|other) )*']
lit: ['亮(?![度光])', '(?:on|lit|light(?:ing)? up|illuminat\w+)(?! (?:the|my|a)\b)']
sounding: ['响(?![应声])|叫|报警', 'beep(?:ing)?|sound(?:ing)?|honk(?:ing)?']

# --- Quantities: their names, and the term that each direction gives. The first that fits wins. ---
# `not hot: no_heat` reads a direction that is missing, and `fine: not low_oil` denies a term.
oil_pressure:
  names: ['机油压力|oil pressure']
  high: high_oil_pressure
  rising: high_oil_pressure
  low: low_oil_pressure
  falling: low_oil_pressure
  none: low_oil_pressure
  fine: not low_oil_pressure
oil_level:
  names: ['机油(?:的?[液油][位面]|尺(?:液位|刻度)?|量|刻度)|(?:engine )?oil levels?']
  rising: oil_dilution
  falling: burning_oil
  high: overfilled
  much: overfilled
  low: low_oil
  little: low_oil
  fine: not low_oil
oil:
  names: ['机油|(?<!gear )(?:engine )?oil(?! (?:temp|life|press|level))']
  rising: oil_dilution
  falling: burning_oil
  much: overfilled
  low: low_oil
  little: low_oil
coolant_temperature:
  names: ['水温表?|(?:发动机|冷却液|防冻液|水箱)的?温度|(?:engine|coolant|water) temp(?:erature)?s?(?: gauge)?|temp(?:erature)? (?:gauge|needle)|engine(?= (?:is )?run(?:s|ning) (?:too|very|really))']
  high: overheating
  rising: overheating
  hot: overheating
  low: running_cold
  falling: running_cold
  cold: running_cold
  fine: not overheating
coolant_level:
  names: ['(?:防冻液|冷却液)(?:的?液[位面])?|(?:coolant|antifreeze)(?: levels?)?(?! temp)']
  low: coolant_loss
  falling: coolant_loss
  little: coolant_loss
  high: high_coolant
  rising: high_coolant
  much: high_coolant
brake_fluid_level:
  names: ['(?:刹车油|制动液|刹车液)(?:的?液[位面])?|brake fluid(?: levels?)?']
  low: low_brake_fluid
  falling: low_brake_fluid
  little: low_brake_fluid
tire_pressure:
  names: ['胎压|轮胎气压|t[iy]re pressures?']
  low: low_tire_pressure
  falling: low_tire_pressure
  high: high_tire_pressure
  rising: high_tire_pressure
fuel_pressure:
  names: ['[燃汽]油压力|fuel pressure']
  low: low_fuel_pressure
  falling: low_fuel_pressure
  none: low_fuel_pressure
  high: high_fuel_pressure
compression:
  names: ['缸压|气缸压力|compression(?! ratio)']
  low: low_compression
  none: low_compression
idle:
  names: ['怠速(?:转速)?|idle(?: speed| rpms?)?|idles|idling']
  high: high_idle
  rising: high_idle
  low: low_idle
  falling: low_idle
voltage:
  names: ['电压|(?:battery|charging|alternator) voltage|(?<!high )voltage(?! drop)']
  high: high_voltage
  rising: high_voltage
  low: dead_battery
  falling: dead_battery
fuel_use:
  names: ['油耗|(?:fuel|gas) consumption']
  high: high_fuel_use
  rising: high_fuel_use
fuel_mileage:
  names: ['mpg|(?:gas|fuel) (?:mileage|economy)']
  low: high_fuel_use
  falling: high_fuel_use
brake_pedal:
  names: ['(?:刹车|制动)(?:踏板)?|(?<=刹车)踏板|(?:brake )?pedal|brakes(?= (?:are|feel|felt|got|get|went|seem|have))']
  soft: soft_pedal
  hard: hard_pedal
clutch_pedal:
  names: ['离合器?(?:踏板)?|clutch(?: pedal)?']
  soft: soft_clutch
  hard: heavy_clutch
steering_weight:
  names: ['方向盘?|转向|steering(?: wheel)?']
  hard: heavy_steering
  soft: light_steering
ride:
  names: ['悬[挂架]|[减避]震|suspension|ride']
  hard: harsh_ride
  soft: soft_ride
heater:
  names: ['暖[风气]|heater|(?<=the )heat|(?<=my )heat']
  not hot: no_heat
  cold: no_heat
air_conditioning:
  names: ['空调|冷气|a/?c|air ?con(?:ditioning|ditioner)?']
  not cold: no_cold_air
lamp:
  names: ['(?:大|尾|雾|刹车|转向|倒车|日行|[远近]光|牌照|阅读)灯|灯泡|(?:head|tail|brake|fog|reverse|dome) ?(?:light|lamp)s?|(?:low|high) beams?|bulbs?']
  not lit: no_light
sounder:
  names: ['音响|扬声器|喇叭|低音炮|蜂鸣器|收音机|雷达|horn|buzzer']
  not sounding: no_sound
codes:
  names: ['故障代?码|codes?|dtcs?']
  none: not stored_code
