# Regular expressions over folded (lower-case, simplified) text, which show whether a name means a car.
# A list in HOME/cars/cues.yml replaces the list of the same name here.

# A model year directly before any doubtful name makes it a car: "2012 focus", 16款阳光.
year_before:
  - '(?<![$£€¥.,])\b(?:19[5-9]|20[0-3])\d ?'
  - '(?:[''’]\d\d|(?<![.,:])\b0\d|\d\d[''’]) ?'
  - '\b(?:my|an?) \d\d '
  - '\d\d ?年?款的? ?'
  - '\d\d ?年的 ?'

# Signs of ownership, which count for catalogued cars and for codes: "my fit", 阳光车主.
owner_before:
  - '\b(?:my|our) (?:(?:old|new|used|\w+[''’]s) )?'
  - '\b(?:drive|own|bought|driving) an? (?:new |used )?'
  - '\bgen(?:eration)? '
  - '\b(?:what|how) about (?:the|an?) '
  - '(?:我的|我家的?|我那|我这|[一这那][辆台]|[老新]款|[一二三四五六七八九十\d]代|开的是|车是|车型是?|提了|喜提|入手了?) ?'
owner_after:
  - ' ?(?:车主|车友|[12]\.\d ?[tl]|[手自]动[挡档]|[两三]厢|混动)'
  - ' (?:owners?|hatchback|sedan|hybrid|mk ?\d)\b'

# Words beside an everyday name that show its everyday sense, even when its brand is in the text.
ordinary_before:
  - '(?:n[''’]?t|\b(?:to|not|will|would|should|could|can|may|might|does|do|did|that|which|they|it|i|we|you|no|any)) '
  - '\b\d{1,2}(?:\.\d+)?[ -]'
  - '\b(?:good|tight|loose|perfect|snug|direct|leading|outer|inner|sharp|weak) '
  - '(?:才|就|都|也|没|没有|刚|突然|今天|昨天|最近|后|时|我|被|很|太|不)'
ordinary_after:
  - ' (?:of|the|an?|my|your)\b'
  - '[了到版型]'

# Names so common in garage talk that only their brand directly before them, or a model year, makes them cars.
plain_words:
  - 'seat|tank|bolt|volt|seal|spark|flex|master|city|daily|partner|free|vision|star|note|one|up|ex|born|delta|hybrid|sport|van|pickup'
  - '里程|城市|大陆|北京|上海|东南|中华|理想|标志|小米|皮卡|解放'

# After a number, these make it a quantity: 马自达3万公里, "Mazda 6 speed".
unit_after:
  - ' ?(?:[万千百十元块个年月天日号次分秒米寸升度转迈码档挡缸速座门岁折期成倍种点条根台辆多%]|公里|小时)(?![窗气籁速火])'
  - ' ?(?:s店|s(?![a-z])|w-?\d|k\b|km|mm|rpm|mph|hp|psi|[am]t\b|wd\b)'
  - '[ -](?:years?|months?|weeks?|days?|hours?|times|miles?|dollars?|bucks|speed|spd|cyl|cylinder|doors? (?:sedan|coupe)|inch|volts?)\b'

# Stretches that hold no car, unless a brand directly before them claims a code.
not_cars:
  # Oil grades and standards, tyre sizes, fault codes
  - '\b\d{1,2}w[ -]?\d\d\b'
  - '\b(?:acea ?[abc]\d|a[135] ?/ ?b[1-5]|[ac][1-5] ?(?:级|标准|认证|规格|机油)|gl-?[45]\b|g1[123]\b)'
  - '\b[pl]?t?\d{3} ?/ ?\d\d ?/?z?r? ?\d\d\b|\br(?:1[2-9]|2[0-2])\b'
  - '\b[pbcu][0-3][0-9a-f]{3}\b'
  # Engines, gearboxes, fuels, bulbs, bolts, tools, paper, licences and dealers
  - '\b(?:ea ?\d{3}|dq ?\d{3}|v-?(?:6|8|10|12)|[il][346]|e(?:10|15|85)|4s|[24]wd|4x4|o2|co2|mp[345])\b'
  - '\b(?:h(?:1|3|4|7|11)|t(?:10|15|20)|d[1-4][sh])\b|\bh[89] ?(?:灯|的灯|bulb)'
  - '\b[mt]\d\d? ?(?:x ?\d|的?螺|bolts?|nuts?|screws?|thread|torx|bit|socket)'
  - '\b[a-z]\d? ?[档挡柱]|\b[dms][1-7]\b(?= ?[升降换到时])|a4 ?纸|\b[abc][12] ?(?:驾|照|证|本)|[a-d]级车|\d系统'
  # Links, prices and trim levels
  - 'https?://[!-~]+|\bwww\.[!-~]+|[$£€¥] ?\d[\d,]*|\d ?元(?!pro|plus|ev)|旗舰|豪华|尊贵|精英|舒适'
  # Car talk that happens to hold a name
  - '\bspark ?(?:plugs?|wires?|gap|test\w*)|\bpilot (?:bearing|bushing|hole|light|shaft)s?|\bflex ?(?:pipe|plate|fuel|hose|joint|disc)s?'
  - '\bfocus (?:on|is on)\b|\b(?:battery|trickle|phone|turbo|super) charger|\bram air|\bmini (?:van|fuse)s?|\bsmart (?:key|phone|charger)s?'
  - '\b(?:civic (?:duty|cent(?:er|re))|own accord|vi[cs][ae][ -]versa|golf (?:ball|cart|club|course|tee)s?|dodge (?:an?|the)\b)'
  - '阳光(?:下|直射|照|明媚|保险|车险)|高尔夫球|长城(?:机油|润滑|金吉星)|大众(?:点评|脸|审美)|现代(?:感|化)|天籁之音|奔驰在|爬长城'

# What may stand between a brand and its model.
between:
  - '[ \-·]{0,3}(?:汽车|牌)?的?(?:\(?进口\)?|全?新(?:一代|款)?|老款?|\d\d(?:\d\d)?款)? ?'

# Endings of a company's name that people leave out.
company:
  - '(?:汽车|轿车|乘用车|集团|公司|车队|牌|车| motors?| auto| cars| trucks)$'

# What a `car` value or a board's name holds besides the car.
value_noise:
  - '\b(?:19[5-9]|20[0-3])\d(?:\b ?年?款?)|\b\d\d ?年?款|\b\d\.\d ?[a-z]{0,4}\b'
  - '论坛|车友会|俱乐部|专区|版块|板块|讨论区|车系|\b(?:forums?|owners?|club|board)\b'

# Values that name no car.
junk_values:
  - 'others?|unknown|none|null|nil|nan|n ?[/.]? ?a|not (?:listed|sure|specified|applicable)|all|any|misc\w*|test|tbd|undefined|various|no|yes'
  - 'cars?|trucks?|vehicles?|suv|sedan|van|model|make|general(?: .*)?|off.?topic|uncategori[sz]ed|default|help|questions?|news|.*discussions?'
  - '(?:其[他它]|未知|不详|不明|暂无|没有|未填写?|不限|全部|所有|通用)(?:车型|品牌)?|[无空]|不知道|不清楚|测试|默认|汽车|轿车|车型|综合.*|灌水.*|维修保养|进口'
  - '\d{1,2}|\d{5,}'
