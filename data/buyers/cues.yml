# Lists of regular expressions over folded text, model-written. In the cues of a question or an advice, § stands for a car's name.

# What a buyer asks. A classifier weighs these in a question; in the forum's titles they decide alone.
compare:
  - '哪一?[个款辆台](?!车型)|[哪那]一?[个款辆台种部]?.{0,8}(?:好|强|高|低|大|小|少|合适|适合|划算|值|省|费|舒|耐|靠|安|快)|谁.{0,6}(?:好|强|高|低|大|省|值|耐)|更'
  - '对比|比较一?下|相比|比起|比一比|比怎|比如何|§ ?比|区别|不同|差别|差距|优缺点|[怎咋]么?选|如何选|[选买][哪那谁]|纠结|犹豫|[二三]选一|取舍|抉择|§.{0,8}还是[^,]{0,6}§'
  - '(?<![a-z])(?:vs|pk|versus)(?![a-z])|\b(?:compare[ds]?|comparison|difference|better|which|torn|than|between)\b|§[^,.?§]{0,12} or [^,.?§]{0,14}§'
opinion:
  - '(?:怎么样|怎样|咋样|如何|好不好|行不行|好吗|好么|行吗)[啊呀呢]?(?![\u3400-\u9fff])|值得(?:购?买|入手?)|值不值得?(?:购?买|入手)?|值吗|能不能买|(?:能|可以)(?:买|入手)[吗么不]|口碑|评价|优缺点|优点|缺点|特点|槽点|(?:用车|驾驶|使用)感受'
  - '(?:省油|费油|耐用|保值|可靠|靠谱|省心|好开|舒服|安全|划算|(?:空间|动力|配置)(?:大|够用|够|足|强|高)|毛病多)(?:吗|么|不(?![\u3400-\u9fff]))|省不省油|费不费油|保不保值|耐不耐用'
  - '\b(?:any good|worth (?:it|buying|getting|the money)|thoughts|opinions?|reviews?|pros and cons|(?:think|like|dislike|say) (?:of|about)|should i (?:buy|get)(?= (?:an?|the|this|it|one)\b|\W*$)|good (?:first |family |used )?(?:car|buy|choice)s?|how (?:good|reliable|comfortable|safe))\b'
  - '^\W*(?:is|are)\b.*\b(?:good|reliable|dependable|comfortable|safe|roomy|spacious|fuel efficient|good on gas|cheap to (?:run|maintain))\W*$|^\W*how(?: is| are|''s)\b|\bwhat(?: is|''s) .{0,20} like\b'
recommend:
  - '(?:推荐|介绍)[一几两]?[下个款辆台些]?(?:[^,。?!§]{0,14}的|好|家用|合资|国产|二手|代步|新|自动挡|手动挡|[七7]座|省油|紧凑型|小型|中型|电动|新能源|[\d一二两三四五六七八九十]+[万w](?:左右|以内|以下)?){0,3}(?:汽?车子?|车型|轿车|越野车|商务车|面包车|皮卡|suv|mpv)[吧呗啊呀吗呢]?(?![\u3400-\u9fff])'
  - '(?:买|选|选择|换|入手|推荐)[个辆台]?(?:什么|啥|哪[款些种个辆]|那[款些种])(?:样的|牌子的?|好|[^,。?!§]{1,8}的|家用|合资|国产|二手|代步|[七7]座){0,2}(?:汽?车子?|车型|轿车|越野车|商务车|面包车|皮卡|suv|mpv)(?=[^\u3400-\u9fff]|$|好|比较|合适|适合|最|推荐|值得|可以[选买]|划算|性价比|[呢啊呀吗])'
  - '(?:什么|哪[款些])(?:车|轿车|suv|mpv)(?:比较|最|更)?(?:好(?![\u3400-\u9fff])|适合|值得|省油|耐用|保值|性价比)|(?<![这此爱新])(?:车|suv|mpv)[,\s]?(?:求|请|有什么|有啥|有没有)?好?的?推荐[一几]?[下款]?[吗么的]?(?![\u3400-\u9fff])|(?:suv|mpv|轿车)(?:买|选)?哪[个款](?:比较|最)?好'
  - '(?:[\d一二两三四五六七八九十][多来]?[万w](?:左右|以内|以下|上下|落地|预算)|预算.{0,6}[万w]).{0,16}(?:[买选](?:什么|啥|哪[个款])(?:好|合适)?|求推荐|推荐一?下|有什么推荐的?)[吗呢啊]?(?![\u3400-\u9fff])'
  - '\b(?:what|which)(?: (?!is|are|the|my|this|do|does|in|on|to|for|with|if|a\b)[\w-]+){0,3} (?:car|suv|truck|sedan|vehicle|minivan|hatchback)s? (?:(?:should|would|do|can|could) (?:i|you|we)(?: guys| all)?|to) (?:buy|get|recommend|suggest|choose|pick|look (?:at|for|into))\b'
  - '\b(?:recommend|suggest|looking (?:for|to buy)|shopping for|in the market for|help me (?:choose|pick|find|decide on))(?: me)?(?: an?| some| my)?(?: (?:good|cheap|reliable|used|new|first|family|small|safe|fun|affordable|fuel efficient|economical|commuter|compact|and),?){0,4} (?:car|suv|truck|sedan|vehicle|minivan|hatchback)s?(?=\s*(?:$|[,.?!]|(?:for|under|around|below|with|that|to|in|please)\b))'
  - '(?:^\W*|\b(?:what(?:''?s| is| are)|need) (?:an? |the |some )?)(?:(?:best|good|cheap|cheapest|most|reliable|affordable|used|first|family|small|safe|safest|and|fuel efficient|commuter|budget),? ){1,4}(?:car|suv|truck|sedan|vehicle|minivan|hatchback)s?(?=\s*(?:$|[?]|(?:for|under|around|below|to buy|to get)\b))|\b(?:car|suv|truck|vehicle) (?:recommendations?|suggestions?)\b'
# Whoever says this has the car already, and asks no review of it.
owning: ['我的|我这|我[家那]的?§|\b(?:my|our) (?:\d{2,4} )?§']
# Any car, as against the asker's own. With a budget or a wish, and a word of `wanting`, it asks for a recommendation too.
any_car:
  - '(?:的|款|[哪那][一几]?[个款辆台些种]|什么|啥|[一买求个][个辆台部]|家用|代步|合资|国产|二手|级)(?<!我的)(?<!他的)(?<!我们的)(?<!买的)(?<!提的)(?<!这款)(?:汽|轿|小)?车(?:子|型)?(?=[^\u3400-\u9fff]|$|[有哪那选买好比最推怎配适合啊呀呢吧吗])|买车|suv|mpv|越野车|[两三]厢车|面包车|商务车|皮卡'
wanting: ['推荐|介绍|有[哪那]些|有(?:什么|啥)|什么车|哪[几一]?[个款辆台种]|[选买]什么|[怎咋]么?选|[想要]买|^求|(?:最.{1,3}|适合.{1,6})的(?:汽?车|suv)\W*$']
wish: ['[想要]买|推荐|适合|家用|代步|女[生士孩性]|新手|[七7]座|合资|国产']
# What marks a thread, beside those, as one of a buyer who seeks advice.
seeking:
  - '(?:想|准备|打算|考虑|计划|要)(?:购?买|入手|换|订|入|提)[一个辆台款部]{0,2}(?:§|新?车(?![\u3400-\u9fff])|suv|mpv|轿车|[^,。?!]{0,8}的车(?![\u3400-\u9fff]))|选车|买车求|购车求'
  - '\b(?:(?:looking|want(?:ing)?|planning|need|trying|about) to (?:buy|get|purchase)|thinking (?:of|about) (?:buying|getting)|should i (?:buy|get)|buying) (?:an? |my |this )?(?:(?:used|new|first|cheap|reliable|\d{4}) ){0,3}(?:(?:car|suv|truck|vehicle)s?\b(?! (?:battery|part|cover|seat|jack))|§)|(?<!your )\bfirst car\b'
# In a title that names two models, what shows that its writer is choosing between them.
choosing: ['[怎咋]么?选|如何选|[选买][哪那谁]|纠结|犹豫|[二三]选一|还是|[哪那]一?[个款].{0,4}(?:好|值|合适|适合)|\b(?:vs|or|which|between)\b']
# What asks for other cars than the one that is named.
alternative: ['类似|替代|平替|同级别?的?(?:还有|有)|除了§|\b(?:alternatives?|similar|instead of|other than|(?:something|anything|cars?) like)\b']
# What asks whether a model has a fault, and not how to mend one.
worry: ['(.)[不没]\1|(?:吗|(?<![什怎])么)\W*$|通病|听说|据说|[想要]买|入手|^\W*(?:do|does|is|are|will)\b|\b(?:heard|known for|prone to|common|buy(?:ing)?)\b']
# What a shopper asks of a dealer.
shopping:
  - '(?:落地|裸车)价?.{0,6}(?:多少|几万|贵不贵|贵吗|合适[吗么不]|怎么样)|多少钱?(?:能|可以)?(?:落地|拿下)|优惠(?:多少|大[吗么不]|几[千万]|怎么样|如何)|(?:有|什么|啥)优惠|有现车[吗么没]|(?:这个?|这样的)(?:价格?|报价).{0,4}(?:怎么样|合适|贵|可以|能)|求.{0,4}(?:落地价|裸车价|提车价|底价)|准车主|(?:准备|打算|想|考虑)(?:入手|订车|下订|下定|提车)(?:了|[^\u3400-\u9fff]|$)'
  - '\b(?:out the door|good deal|fair price|worth buying)\b.*\?'
# An owner who tells of a purchase no longer intends one.
bought: ['喜提|提车(?:记|作业|啦|了|归来)|已提|已入手|终于|最终|最后|作业|历程|经历|选车记|之路|心得|分享|公里|首保|当初|认证|申精|申请精华|\b(?:just|finally|recently) (?:bought|got|purchased)\b']
# Words of a question that add nothing to its cars, aspects and constraints.
filler:
  - '请问|请教|咨询|指点|有谁|哪位|开过|不知道|关于|能不能|具体|这种|一?[辆台]|问一?下|想问|大家|各位|大神|车友们?|车主们?|朋友们?|老司机|你们|觉得|认为|感觉|说说|说一?下|看看|到底|究竟|总体|整体|综合|方面|表现|效果|性能|真实|现在|目前|最近|这[个款辆台两俩]*车?|进口|国产|两[个款辆台]车?|汽?车子?|开起来|开着|家用|代步|新手|女生|上下班|[想要]?购?买|入手|准备|打算|选择?|比较|[一]?[点些]|合适|适合|之间|求|帮忙|建议|意见|谢谢|新款|老款|全新|[\d一二三四五六七八九十]+代|[手自]动[挡档]?|[高中低顶]配|[两四]驱|混动|(?:豪华|舒适|精英|尊贵|旗舰|运动)[版型]|\d\.\d ?[tl]?|[好强高低大小少省快]|[哪那]一?[个款辆台种部]?|什么|[和跟与或及比的了吗么呢啊呀吧我是有在中更谁款]|还是|或者'
  - '\b(?:owners?|people|guys|cars?|buy|buying|get|choose|pick|used|new|first|family|daily|commuting|driver|overall|really|general|more|less|best|good|one|gets|has|own|long term|hybrid|manual|automatic|gen|decide|deciding|choosing|help|student|teenager|vs|like|dislike|think)\b'
used: ['二手|\b(?:used|second ?hand|pre owned)\b']
year: ['(?<![\d$.])((?:19[89]|20[0-3])\d)(?![\d万元块kw]| ?(?:dollars|bucks|miles|km|公里))[年款]{0,2}|(?<![\d.])([012]\d)年?款']
# A sum is a budget beside one of these.
budget_before: ['(?:预算|落地|价位|价格|裸车|不超过|最多|\bbudget(?: is| of)?:?|\b(?:under|below|around|about|up to|less than|max|for|spend|have)) ?(?:在|是|大概|约)?$']
budget_after: ['^[元块]?(?:左右|以内|以下|之内|之间|上下|内|出头|(?=的|预算|落地|级|能?买|选|推荐|求|二手|suv|[,\s]|$))|^ (?:budget|dollars|bucks|or less|max|to spend)\b']
ceiling: ['以内|以下|之内|[万w]内|不超过|最多|\b(?:under|below|up to|less than|max|or less)\b']
distance: ['^[多+]? ?(?:公里|km|迈|(?:miles?|mi|kms|kilomet\w+|on (?:it|the))\b)']

# How an opinion is worded
link:
  - '方面|表现|效果|控制|设计|感觉|觉得|个人|真的|真心|真是|确实|的确|实在|绝对|还是|还算|也是|就是|算是|非常|特别|相当|比较|十分|超级|有点儿?|有些|稍微|略微|这么|那么|让人|让我|令人|整体|总体|普遍|一直|一点[也都]|[很挺蛮真太超偏略较也还都是就算够好更最巨贼的得做我]'
  - ' |''s\b|\b(?:is|are|was|were|has been|have been|feels?|very|really|pretty|quite|so|super|too|a bit|a little|just|also|still|actually|surprisingly|absolutely|totally|completely|utterly|fairly|been|extremely|incredibly|always|kinda|kind of|such|that|all|an?|the)\b'
negation: ['并?不是|并?不算|不怎么|算不上|谈不上|并?没有?|并?不|\b(?:not|never|hardly|(?:is|are|was|were|has|have|does|do)n''?t)\b']
# A negation further off leaves the sense in doubt.
doubt: ['不(?!错|仅|但|愧|过|少|得不)|没(?!想到|[得的话]说)|别(?!克)|n''t\b|\b(?:isnt|arent|wasnt|doesnt|dont|not|never|no|nothing|less|(?<!at )least|without|used to)\b']
# What may follow a verdict, which else begins another phrase: 油耗高速8个.
verdict_end: ['$|[^\u3400-\u9fff]|[了啊呀哦哟噢啦哈呢嘛滴]|的(?:很|挺|车|§|$|[^\u3400-\u9fff])|[得到]|一?[点些]|不少|很多|感|严重|明显|又|而且|但|还|也|就是|是(?:真|硬|唯一|最)']
# What may follow a name that is liked or disliked, and a phrase that is a verdict: 喜欢外观, 大空间, 省油.
name_end: ['$|[^\u3400-\u9fff\w ]|[了啊呀和]| (?:and|but|so|though)\b']
phrase_end: ['$|[^\u3400-\u9fff]|[了啊呀哦啦和与又高大低强好]|的(?:§|车|$|[^\u3400-\u9fff])|是真']
# What a word such as 省油 or "reliable" must follow to be said of the car, with only links and negations between.
subject:
  - '(?:^|§|[这小的新好]车|车子|^车|[的,]|高速上?|市区|长途|开着|开起来|用着|家用|好看|漂亮|舒适|实用|[又且但]|[^\u3400-\u9fff\w ])$'
  - '(?:^|§s?|\b(?:it|they|they''re|mine|ours|car|cars|thing|and|but|as|yet))(?: ha(?:s|ve))?$'
liking: ['(?:喜欢|满意|爱上|看中|看上)的?(?:就?是)?了?(?:[它他她]的|这个?)?$|\b(?:love|loved|loving) (?:the |my |our |its )?(?:\d{2,4} )?$']
disliking: ['(?:不满意|不喜欢|吐槽|受不了|讨厌)的?(?:就?是)?(?:一?下)?(?:[它他她]的)?$|\b(?:hate|hated) (?:the |my |our |its )?(?:\d{2,4} )?$']
# A sentence that is no owner's own verdict on the car as it is sold.
no_opinion:
  - '怎么[办回弄降解才破开选]|咋[办回整]|怎么样|怎样|咋样|如何|为什么|为啥|为何|多少|多大|能买|请教|请问|求[助教解推指]|咨询|问一?下|问问|正常不|原因|解决|办法|方法|技巧|秘[籍诀]|攻略|(.)不\1|[不吧](?![\u3400-\u9fff])|哪|那[个种款]|谁|什么(?!毛病)|啥(?!毛病)|怎么(?!样|开都)|咋(?!地)|为毛'
  - '(?<!性价)比(?!较)|更|最省|建议|推荐|检查|导致|造成|引起|可能|[就才也]会|会[很比有费]|太[高低]了?[就会]|打算|准备|考虑|[买换选来][个部辆台]|懂车|车模|碳纤维|装车|好了很多|转载|纠结|送的|赠品|亲戚的|看车|展车|大神|的[进来]|[秘妙]招|窍门|贴士|比赛|ecu|加9\d|号油|[条个]胎|米胎'
  - '听说|据说|[都人谁们是]说|说的|网上说|传说|传闻|看到.{0,6}说|希望|但愿|期待|担心|害怕|怕|以为|应该|估计|想[买要找换]|要求|需要|为了|才能?[省好]|只要|号称|宣传|销售说'
  - '改|加装|升级|[刷换改做装贴]了|[刷换改做装贴]完|[改换做]个|做.{0,8}隔音|隔音材料|全车隔音|四门隔音|添加剂|燃油宝|机油|脚垫|坐垫|座套|贴膜|轮毂|音响|记录仪|保养[后完]|[首二三]保[后完]|召回'
  - '\b(?:heard|they say|people say|supposed(?:ly)?|apparently|hop(?:e|ing)|wish|want(?:ed|ing)?|looking for|wondering|worried|make sure|whether|aftermarket|swap(?:ped)?|installed|replaced|tuned?)\b'
# The same for one clause, since an English sentence often goes on to something else.
hedged:
  - '\b(?:need(?:s|ed)?|should|might|maybe|something|how|why|which|than|more|will|would|going to|usually|expect|suggest|check|try|you(?:r|''re|''ll)?)\b'
# A question that calls on owners, so that its replies speak of the car.
to_owners: ['车主|开过的|\b(?:owners|who owns|ownership)\b']
# A sentence about some other car, and the title of a thread in which "the looks are great" is not about the car.
other_car: ['(?:以前|之前|原来|朋友|同事|别人|上一[辆台])开?的.{0,3}车|日系|德系|美系|韩系|合资车|\b(?:my (?:old|last|previous|other)|(?:friend|wife|dad|mom|brother)''?s) (?:car|truck)\b']
other_subject: ['改装|加装|升级|脚垫|坐垫|座套|贴膜|轮毂|轮胎|音响|记录仪|导航|机油|大灯|包围|尾翼|踏板|护板|行李架|配件|排气|游记|之旅|\b(?:tires?|tyres?|oil|aftermarket|stereo|wheels)\b']
# An entry for a club's or a site's prize, which is seldom quoted. Its title is not counted if it is all praise.
showpiece: ['[【\[]|作业|申精|车友会']
advert:
  - '钜惠|特惠|促销|抢购|团购|到店|试驾有礼|活动|报名|征集|有奖|大赛|招募|火热|盛大|上市|发布会|直降|仅需|仅售|起售|首付|免息|置换补贴|热线|转让|出售|出一|低价出|诚意|小编|不容错过|等你|尽在|你值得拥有|车展|可以联系|联系我|我这有|优惠\d'
  - '\b(?:for sale|selling my|obo|financing available|our dealership)\b'
# What shows, anywhere in a post, that its writer sells cars or was rewarded for it.
paid:
  - '(?<![非是无没有])(?:商业推广|商业合作|品牌合作|恰饭)|[【\[#(](?:广告|推广|赞助|合作)[】\]#)]|本[文帖贴期].{0,12}(?:赞助|提供|推广)|(?:厂家|厂商|品牌方|官方|主办方|4s店?|§)的?(?:邀请|赞助)|[受应]邀|试驾车由|体验官|征文|有奖(?:征|活动|话题)|(?:发帖|好评|口碑).{0,4}(?:返现|[送领得](?:油卡|保养|红包|积分))'
  - '(?:我是|本人是|作为一?[名个]?)[^,。!?]{0,8}(?:销售|经销商|车商|卖车的)(?:顾问|经理)?(?![说告推介的忽])|我们(?:店|展厅|车行)|[买购订]车(?:可以|请)?(?:找|联系)我|欢迎.{0,6}(?:试驾|品鉴|赏车|看车)|预约试驾|详询|详情请?咨询|购车(?:热线|礼)'
  - '(?<!not )(?<!n''t )(?<!non-)\bsponsored (?:post|review|content|by)\b|[#\[(](?:ad|sponsored|promoted)\b|\b(?:paid (?:partnership|promotion)|in partnership with|brand ambassador|press (?:car|loan)|(?:affiliate|referral) (?:link|code)|in (?:exchange|return) for (?:an? |this |my )?(?:honest )?(?:review|post)|(?:loaned|lent|provided|invited)\b[^.!?]{0,40}\b(?:for (?:this |a )?review|to review))\b'
  - '\b(?:(?:i''?m|i am|as) an? (?:\w+ ){0,2}(?:sales(?:man|woman|person)|sales (?:rep|manager|consultant)|dealer(?! (?:tech|mechanic)))|i (?:sell (?:\w+ ){1,2}for a living|work in (?:\w+ )?sales)|our (?:showroom|inventory)|(?:come|stop by and) see (?:us|me)|(?:book|schedule) (?:a|your) test drive (?:today|now|with))\b'
# The same in a member's name.
seller_name: ['4s店|汽车销售|销售顾问|汽贸|车行$|名车|专营店|旗舰店|经销|官方|小编|(?<![a-z])(?:dealer(?:ship)?|official|sales)(?![a-z])|(?:motors|autosales|autogroup|dealership)$']
# A copywriter's words, which make a slogan of a sentence that is all praise.
brochure:
  - '典范|之选|首选|标杆|王者|领[先跑航]|引领|内外兼[修备]|兼[具备]|尽显|彰显|诠释|演绎|匠心|臻|[尊畅尽悦]享|非凡|卓越|极致|亮点|高(?:颜值|品质|性价比|配置)|颜值爆表|实力派|越级|集.{2,12}于一[身体]|一款.{0,10}(?:suv|轿车|好车|车型)'
  - '\b(?:class.leading|best.in.class|award.winning|unparalleled|unmatched|unrivall?ed|redefin\w+|boasts?|cutting.edge|state.of.the.art|look no further|perfect (?:blend|balance|combination)|all.new)\b'
# What an owner has and a slogan lacks: themselves, a distance or a time, or a reservation.
lived: ['我|本人|开了|用了|跑了|提车|公里|[\d一两二三四五六半][个]?[年月]|但|不过|就是|\b(?:i|my|mine|we|our|miles|years?|months?|but|though)\b']

# How a car is recommended
endorsing:
  - '推荐|建议|首选|考虑|看看|看下|试试|[选买上入]个?§|就§|必须§|肯定§|当然§|果断§|§[^,§]{0,8}(?:不错|可以|挺好|很好|更好|好些|好点|合适|值得|靠谱|省心|省油|耐用|性价比高|吧)'
  - '\b(?:recommend|suggest|go (?:with|for)|(?:get(?:ting)?|buy|find|grab|try|consider|pick) (?:yourself )?(?:an?|the|any)(?= (?:\S+ ){0,3}§)|look (?:at|for|into)|check out|stick (?:with|to)|can''?t (?:go wrong|beat)|hard to beat|(?:best|safe) bet|vote|reliable|bulletproof|(?:great|good|solid|excellent) (?:first |little )?(?:cars?|choices?|options?|bets?)|last forever|all day)\b'
warning:
  - '不推荐|不建议|求|[别不]要?[买选]|不考虑|不如|不行|不好|不值|算了|后悔|垃圾|慎重|远离|排除|毛病多|烧机油|费油|太[贵小差]|买不[到起了]|超预算'
  - '\b(?:avoid|stay away|steer clear|(?:don''?t|do not|never|wouldn''?t|would not|not) (?:\w+ )?(?:buy|get|recommend|touch|go)|unreliable|money pit|junk|garbage|terrible|worst|nightmare|overpriced|except|instead of|rather than|problems?|issues?|not an?|no §)\b'
