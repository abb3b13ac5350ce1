# Cue phrases, as regular expressions over lower-cased, simplified, half-width text.
# A list in your own lexicon/cues.yml replaces the list of the same name here.

# --- The mood of a clause ---
question:
  - '\?|[吗么嘛呢][\s,.。!~]*$|吗|[了过](?:[^也都还是就并却但,]{1,6})?没有?[\s,.。]*$|是不是|有没有|是否|会不会|正不正常|能不能|要不要|怎么回事|什么原因|多少(?:公里|钱|万|年)|多久(?:了|没)|(?<![没不论管])有什么|是什么|哪[个里一]?(?![怕都也])'
question_opening:
  - '^\W*(?:have|has|did|do|does|is|are|was|were|can|could|would|should) (?:you|u|it|the|this|that|they|there|your|i|anyone)\b'
supposing:
  - '如果|要是|假如|若是|万一|的话|不行就|不行再|是否'
  - '\b(?:if|unless|in case|whether|once you|when you|after you)\b'
advising:
  - '建议|试试|试下|试一下|看看|[你您]|需要|应该|可以(?!了)|可能|估计|一般|多半|最好|准备|打算|明天|改天|回头|想去?换|要换|[一下]下?就(?:好|行|可以|没事|ok)|即可|就行|就可以|就会|就能|据说|听说'
  - '\b(?:you|your|should|would|could|might|may|will|going to|gonna|try|need to|needs|maybe|probably|hope|hopefully|planning|plan to|about to|thinking|wants? to|recommend\w*|suggest\w*|to be|usually|often|can)\b'
  - '\w''(?:ll|d)\b'
# The words after one of these are denied, supposed or long past.
unreal:
  - '没|不|无|未|别|如果|要是|万一|假如'
  - '\b(?:no|not|never|without|nor|neither|nothing|\w+n''t|(?:do|does|did|is|was|has|have|wo|ca)nt|if|would|years? ago|last year)\b'
own_car:
  - '我的|我车|我那|我这|我家|我也|我之前|我以前|我上次|我上个|我去年|我当时|我前|我刚|我就是|我是|我去|[给帮]我|我换|我自己|本人|亲测|同款|[跟和]你一样|后来|同样的?(?:问题|毛病|情况)'
  - '\b(?:mine|for me|my (?!guess|bet|money|first|advice|opinion|friend|buddy|brother|sister|dad|mom|son|daughter|neighbou?r|coworker|customer)\w+|same (?:thing|issue|problem|here)|had this|had the same)\b'
  - '\b(?:i|we)(?:''ve| have| just| finally| recently| also)? (?:had|replaced|changed|swapped|cleaned|fixed|did|put|got|ended up|installed)\b'

# --- A repair, and its result ---
done:
  - '(?<![该要得能])(?:换|更换|清洗|洗|清理|清|做|紧固?|拧紧|调整?|加|补|修|升级|刷|匹配|索赔|处理|打磨|光|抹|涂|喷|垫|贴|疏通|通|充)(?:了|过|完|好了|掉|上了|的新)|[刚新已才]经?更?换|换的|换新(?:的|后)|是新的|(?:更换|换|清洗|升级|索赔|紧固).{0,10}(?:以后|之后|后(?![轮门面备桥减视排]))'
  - '\b(?:replaced|changed|swapped|cleaned|installed|put (?:in|on|new|a new)|got (?:a )?new|flushed|bled|tightened|resurfaced|machined|turned the rotors|rebuilt|repaired|adjusted|balanced|aligned|lubed|greased|topped (?:it )?(?:up|off)|refilled|recharged|updated|reflashed|redid|threw (?:in|on|a|new))\b'
  - '\b(?:ended up|after|by) (?:replacing|changing|swapping|cleaning|getting|putting)|^\W*(?:brand )?new \w|\btried (?:new|a new|replacing|changing|swapping|cleaning)\b|\balready (?:did|done)\b|\b(?:is|are) (?:all |brand )?new\b|\bha[sd] (?:a )?(?:brand )?new\b|\b(?:did|had|got) (?:the|an?|both|my) [\w ]{3,25} done\b|\b(?:i|we|they|shop|dealer) did (?:the|an?|both)\b'
# A repair that was not made, and what may stand between these words and its part.
undone:
  - '(?<!有)[没未]有?(?:去|给|来得及|敢|怎么)?(?:更?换|清?洗|清理|做|动|加|修|调整?|升级|匹配|处理)(?:过|了)?'
  - '\b(?:(?:have|has|had|did|was|were)(?:n''?t| not)|never|not|yet to|without)(?: (?:yet|been|ever|even|had))* (?:replac\w+|chang(?:ed|ing)|(?<!n''t )change|clean\w*|done|do(?= an? | the )|tried|touch\w*|flush\w*|swap\w*|bled)\b'
undone_gap: ['[还都也一直从来并是的倒]{0,4}', '(?: (?:the|my|an?|any|has|have|is|are|was|were|still|i|front|rear))* ?']
# After these words a part is no longer what was repaired: "changed the oil and now the brakes squeal".
aftermath: ['[之以]后|(?<![前了换])后(?![轮门面备桥减视排刹悬保])|但|现在|发现', '\b(?:and (?:now|then|since)|because|so that|since then|when|to (?:fix|stop|see))\b']
found:
  - '原来是|结果是|发现是|查出来?是?|查到是|确诊|确定是|确实是|果然是|真是|还真是|最后是|原因是|原因找到|找到原因|罪魁祸首|我的?(?:也|就)是'
  - '\b(?:turn(?:ed|s) out|it was (?:the|a|an|just|my|indeed)|ended up being|culprit was|problem was|issue was|was the (?:culprit|problem|issue|cause)|mine was|found (?:a|an|the|that)|traced it)\b'
blame:
  - '坏|故障|问题|毛病|原因|导致|引起|造成|老化|磨损|松|堵|脏|漏|不良|不足|不好|不行|失效|变形|卡滞|过多|太多|缺|旷|裂|多半|估计|可能|应该|八成|通病|肯定是|就是|试试'
  - '\b(?:bad|worn|fail\w*|faulty|broken|shot|dying|dead|weak|warped|clogged|dirty|stuck|sticking|seized|loose|cracked|torn|blown|corroded|leak\w*|low|cause\w*|culprit|likely|probably|suspect|bet|guess|sounds like|could be|might be|may be|need|needs|problem|issue|try|classic)\b'
success:
  - '(?:^|就|才|已经?|都|全|彻底|完全|终于|总算|果然|马上|立马|现在|目前|后|车子?|修|弄|治|搞)好了(?![吗么没])|(?<![没未不难法能来去])(?<!积极)(?:解决|搞定)(?:了|问题了?|\W*$)|(?:问题|完美|彻底|已经?)解决(?!不|方|办)|消失|再也?没|就没再|没再|不再(?:响|抖|漏|亮|出现)|恢复正常|正常了|没事了|没问题了|安静了|清净了|治好|痊愈|立竿见影|药到病除|ok了'
  - '[不没]有?.{0,2}(?:响|抖|漏|烧|顿挫|跑偏|声音|异味|亏电)了|一点[都也]?不[响抖]'
  - '\b(?:(?:fixed|solved|cured|resolved|stopped|eliminated|took care of|got rid of|cleared up) (?:it|mine|that|this|everything|(?:the|my|all the) (?:\w+ )?(?:problem|issue|noise|sound|leak|shak\w+|vibration|clunk|rattle|misfire|code|squeal|smell)s?)|(?:problem|issue|noise|it''?s|is|now|all) (?:\w+ )?(?:fixed|solved|cured|resolved)|did the trick|that did it|that was the (?:problem|issue|fix)|was the fix|went away|disappeared|no more|(?:is|was|are|were|all|completely|totally|been|problem|noise|''s) gone|gone (?:now|since|completely|for good)|never (?:came|come) back|(?:hasn''?t|has not) (?:come back|happened|done it|returned)|haven''?t had (?:an?|any|the) (?:issue|problem)s?|no (?:issues?|problems?|trouble) (?:ever )?since|good as new|(?:runs?|ran|running) like new|back to normal|all sorted)\b|^\W*(?:and )?(?:solved|fixed|sorted|that was it)\W*$'
  - '\b(?:great|fine|perfect(?:ly)?|smooth(?:ly)?|quiet|silent|good|right up|ice cold) (?:now|(?:ever )?since|again)\b|\bnow (?:it|she|everything|the \w+)(?:''s| is| runs| works| starts| drives| idles| stops) (?:great|fine|perfect\w*|smooth\w*|quiet|silent|right up)|\b(?:started|fired) right up\b'
  - '\band (?:now )?(?:it|she|the car)(?:''s| is)? (?:run|runn|driv|start|idl|work)(?:s|es|ing) (?:fine|great|well|perfect\w*|sweet\w*|smooth\w*|like a)\b(?! (?:for|when|until|at|on|if)\b)'
# Success that comes by itself, or does not last, is a symptom.
passing:
  - '过一?会|一会|一阵|一段时间就|几分钟|热车|车热|重启|重新启动|熄火再|有时|时好时坏|自己就?好|又好了|又正常|好了[一两几没不半]|暂时|就?好了?[一点些]|好多了|好了很多|[没不][能法]|无法|等.{0,4}(?:解决|好了)|怎么|如何'
  - '\b(?:for (?:a|about a|about|like|maybe) (?:while|bit|day|week|month|few|couple|\d+)|temporarily|at first|sometimes|by itself|on its own|thought|(?:get|got|getting|have|had|needs?|be) (?:it|this|that|them) fixed|get\w* [\w ]{0,20}fixed|never (?:went|fixed|solved)|not|figured|until|supposedly|said)\b'
failure:
  - '还是(?:[会有没不老很在照]|一样|这样|那样|如此|[\u4e00-\u9fff]{0,4}(?:响|抖|漏|亮|烧|顿挫|跑偏|打不|熄火|高|异))|依[然旧]|仍[然旧有]|照[样旧]|[也都还]没有?(?:用|效|好|解决|改善|变化)|没有?(?:啥|什么)?(?:效果|改善|变化|解决|作用)|没用(?![过到完])|不管用|无效|白换|白花|[也都还]不行|还[响抖漏亮]|[也都]一样|老样子|[未没]有?解决|解决不[了好掉]|又这样'
  - '\b(?:still (?!under|in warranty|have the|has the old|got the|going|good|fine|smooth|quiet|perfect|great|gone|no (?:noise|issues?|problems?|leaks?))|did ?n[o'']?t (?:help|fix|work|solve|change|do|cure|make)|has ?n[o'']?t (?:helped|fixed|solved)|not (?:fixed|solved|resolved)|no (?:change|difference|luck|help|improvement|dice|avail|joy)|(?:changed|did|fixed|solved) nothing|nothing (?:changed|helped|worked)|persists?|same (?:result|as before))|\bexactly the same\b'
# A result that judges a repair, even where the repair itself goes untold.
verdict:
  - '没用|不管用|无效|白换|没有?(?:啥|什么)?效果|(?:问题|完美|彻底|已经?)解决|解决了|修好了|搞定了|治好'
  - '\b(?:fixed (?:it|mine|the|my|that|this)|solved|cured|did the trick|that did it|that was it|took care of (?:it|the)|did ?n[o'']?t (?:help|fix|solve|cure)|made no difference|(?:changed|did|fixed) nothing)\b'
relapse:
  - '又(?:开始|出现|来了|犯|复发|有了|回来|响|抖|漏|亮|烧|打不|不行|坏|这样)|复发|高兴得?太早|老毛病'
  - '\b(?:(?<!never )(?<!not )(?<!n''t )(?<!nt )(?:came|come|comes) back|(?:is|it''?s|are) back(?! to normal| on the road)|(?<!n''t )(?<!never )(?<!not )returned|started (?:\w+ ){0,2}again|(?:doing|did|does) it again|spoke too soon|happening again)\b'

# After these, a result is qualified: "the noise is gone, but now it stalls".
contrast: ['^(?:但|可是|不过|可|然后还是|只是)', '^(?:but|however|although|though|until|except)\b']
# An opening post tells of repairs that left the problem open, unless its title or an addition says otherwise.
solved_title:
  - '已解决|解决了|(?:完美|终于|彻底|成功|自己|动手).{0,4}(?:解决|搞定|修好|治好)|解决.{0,10}(?:异响|问题|抖动|故障|漏)|修好了|治好了|找到.{0,3}原因|原因找到'
  - '\b(?:solved|resolved|finally fixed|how i fixed|update)\b|\[fixed\]'
addition: ['^\W*(?:更新|补充|后续|结贴|已解决)', '^\W*(?:final )?(?:update|edit|solved|solution|resolution)\b']

# --- Negation. A `_before` cue ends just before a term, and an `_after` cue starts just after it. ---
# A sentence without any of these denies nothing, and is read no further.
may_deny:
  - '[不没无未非别好]|正常|排除|[查测看]|灭|消失|很[顺稳]|ok'
  - 'n''t|\b(?:no|not|never|without|nor|neither|none|nothing|zero|free|cannot|\w+nt|fine|good|great|ok|okay|full|normal\w*|perfect\w*|smooth\w*|well|healthy|off|out|up|away|down|disappears?|checked|tested|inspected|doubt|unrelated|rather|instead)\b'
# A fix that is not the cause.
denied_before:
  - '(?:(?<![是要])不是|(?<!会)不会是|不像是?|不可能是|并非|排除了?|不关)(?:因为|由于|你的|这个|那个|[前后左右]{1,2})?$'
  - '\b(?:(?<!does )(?<!do )(?<!did )(?<!will )(?<!would )(?<!can )(?<!could )not|neither|isn''?t|wasn''?t|ain''?t|doubt(?: it''?s| it is)?|rule[sd]? out|see no|(?:nothing (?:to do|wrong)|no (?:problems?|issues?|trouble)) with|unrelated to|(?:don''?t|do not|doesn''?t) (?:think|believe|sound like|look like)(?: it''?s| it is| its)?)(?: (?:be|the|a|an|your|my|their|his|her|bad|really|likely|from))* $'
denied_after:
  - '(?:本身|系统|方面|这些|什么的|等|我|也|都|全|均|是|很|挺|还|一切|完全|应该|肯定|绝对|确定|已经?|目前|看着|工作|功能|[检查测试看量]{1,2}[了过]{0,2}|[过了])*(?:没有?(?:发现|查出)?(?:什么|啥|任何)?(?:问题|毛病|事|坏|关系|异常|故障(?![码灯]))(?!了)|无(?:关|异常|问题|故障(?![码灯]))|(?<=[都是也挺很])好的|好好的|良好|完好|正常(?!了|磨损|情况|是|应|多|范围|值|能|要|寿命|不|来说|的话)|排除了|的可能性?不大)'
  - '(?: (?:itself|themselves|all|both|still|also)|(?: tested| checked)? and (?:it|they))*(?: |(?=''))(?:(?:''s|''re|is|are|was|were|looks?|looked|seems?|seemed|tests?|tested|checks?|checked|works?|worked|working|feels?|felt|sounds?|appears?)(?: (?:out|to be|all|both|just|as|probably|still|also|working|perfectly|totally|completely|absolutely|tested|checked|and (?:is|are|was|were)))* (?:fine|good|ok|okay|full|great|normal(?:ly)?|healthy|perfect(?:ly)?)\b(?! (?:for|at|until|to|of)\b)|(?:fine|ok|okay)[\s,.。!~;)-]*$|check(?:s|ed) out[\s,.。!~;)]*$|(?:has|have) (?:nothing to do|no (?:problem|issue|fault))|(?:is|are|was|were)(?: not|n''?t) (?:(?:the|your) (?:problem|issue|cause|culprit)|bad|faulty|worn|broken|blown|to blame)|(?:won''?t|wouldn''?t|would not|will not|doesn''?t|does not) (?:cause|fix|help))'
# A fix that is advised against. It gets no vote, but a question may still be about it.
needless_before:
  - '(?:(?<!用)不用|(?<![需要])不需要?|无需|没必要|不必|(?<!要)不要|(?<![区分识级特个鉴辨差类告])别|不建议|不算)(?:去|急着|乱|再)?(?:更?换|清?洗|做|动|拆|加|修)?(?:这个|那个|什么|[前后左右新的]{1,2})?$'
  - '\b(?:never|no need to \w+|rather than|instead of|(?:don''?t|do not|doesn''?t) (?:need|bother with|waste money on)|(?:don''?t|do not|wouldn''?t|don''?t need to) (?:replace|change|touch|buy|blame)|do not|don''t)(?: (?:the|a|an|your|my|their|his|her|new))* $'
needless_after: ['[^,。]{0,3}?(?:(?<!用)不用换|(?<![需要])不需要更?换|没必要|没有必要|不必更?换|无需更?换)']
# A part that was checked is ruled out, unless something was found.
checked_before:
  - '(?:检查|检测|排查|查|测|量)[了过]{1,2}(?:一下|下)?$'
  - '\b(?:checked|tested|inspected)(?: (?:the|my|all|both|of))* $'
checked_after: ['[也都已经我]*(?:检查|检测|排查|查|测|量)[了过]', ' (?:was|were|has been|have been) (?:checked|tested|inspected)\b']
finding:
  - '发现|[有是].{0,4}问题|坏|松|堵|脏|漏|裂|黑|低|高|少|缺|只有|老化|磨损|不[行好良足正对]|说|有[油水点些]'
  - '\b(?:found|noticed|saw|bad|worn|fail\w*|faulty|broken|shot|dead|weak|warped|clogged|dirty|stuck|loose|cracked|torn|blown|corroded|leak\w*|low|high|empty|dry|wet|black|fouled|only|(?:it|they|there)(?:''s|''re| is| are| was| were| had| has)|said|read\w*)\b'
# A clause that says only that the part before it is fine.
found_fine:
  - '^(?:但是?|结果|也|都|全|均|是|说|一切|师傅|4s店?|显示|[检查测看]{1,2}[了过]{0,2})*(?:正常|没有?(?:发现|查出)?(?:什么|啥|任何)?(?:问题|毛病|异常)|好的)的?[\s,.。!~;)]*$'
  - '^(?:(?:and|but|which|it|they|all|both|everything|is|are|was|were|looks?|looked|seems?|tested)(?:''s|''re)? )+(?:fine|good|ok|okay|normal)[\s,.。!~;)]*$'
# A symptom, a condition or a flaw that is absent.
absent_before:
  - '(?:(?<!有)没有?|(?<![会是要])不会?|无|未|(?<![是要])不是|(?:感觉|[听看闻])不[到见出]|不存在)(?:有|任何|明显|什么|啥|其[他它]|别的|出现|发现|发生|产生|感觉到?|[听看闻][到见]|见|再|过|一点|提示|显示|报|亮|冒|漏|的)*(?:(?:故障码|问题|异常)[和或、])?$'
  - '\b(?:no|not|never|without|nor|neither|zero|free of|cannot|\w+n''t|(?:do|does|did|is|was|has|have|ca|wo)nt)(?: (?:any|an?|other|visible|visibly|obvious|noticeable|apparent|unusual|abnormal|weird|strange|odd|active|external|red|yellow|amber|orange|really|actually|even|ever|currently|longer|been|be|seems? to|appears? to|when|while|at|on|signs? of|evidence of|kind of|more|see|seen|seeing|hear|heard|hearing|feel|felt|notice[ds]?|noticing|find(?= an)|finding|found|have|has|had|having|get|got|getting|mak(?:e|es|ing)|show(?:s|ing)?|throw(?:s|ing)?|experienc\w+|(?:think|believe) (?:it''?s|it is|there''s|there is|i have)|(?:sounds?|noises?) (?:like|such as)))*(?: (?:[\w/]+ ){0,1}[\w/]+ n?or(?: any| other)*)? (?:\w+/)?["“]?$'
absent_after:
  - '(?:什么的|现象|情况|倒是?|也|都|并|是|一点)+(?:没有|没|无)(?:出现|发生)?过?[\s,.。!~;)]*$'
  - '(?:: ?(?:no|none)\b|[ -]free\b| (?:is|are|was|were)(?: not|n''t) (?:present|there|an issue))'
# "No brake problems" denies the part.
trouble_after: ['(?:方面)?的?(?:问题|毛病|故障)', ' (?:problem|issue|trouble|fault)s?\b']
# A warning light that is dark. Any other lamp that is dark is a fault.
unlit_after:
  - '(?:灯|也|都|并|却|还|一直|从来?|倒是?|是)*(?:不|没有?|未)(?:有|见|点)?(?:亮|报警?|显示|提示)(?![不没])|(?:灯|是|都)*灭[的着]'
  - '(?: (?:light|lamp)s?)?(?:(?: (?:is|are|was|were|stays?|stayed|remains?))(?: still| all)? off\b(?! and on)|(?: (?:is|are|was|were|has|have|had|does|did|do))?(?: not|n''?t| never)(?: (?:even|yet|ever|been|currently))* (?:on|lit|illuminated?|(?:come|came|comes|coming|turn|turned|go|gone|went) on|(?:light|lit) up)\b)'
# "The light", with no more said, is a warning light.
bare_light_before: ['(?:^|\b(?:the|but|and|no|any|other|dash) )$']
# A negator that denies nothing: "cannot stop without shaking", or a noise that passes.
no_denial_before: ['(?:\bnot|n''t|\bcannot|\bnever|\b(?:ca|wo)nt)\b.* without $|\bwhy not $|(?:不是|不可能|不会|不能|没有)[不没]有?$']
# A clause that ends a denial: "no noise until today".
lapse: ['^(?:until\b|直到)']
passes_after: ['.?了']
passes_before: ['[就才又]不$']
# The words that follow a denial and turn it into a question.
doubt_after: ['(?:(?!怎么|什么|咋|为啥|就是|只是|但).){0,9}(?:吗|[么吧嘛][\s,.。!~;)]*$|\?)(?<!什么)(?<!怎么)']
# Advice to find out denies nothing: "make sure that the drain is not blocked".
doubt_before: ['确保|保证|看看|看下|是否', '\b(?:(?:make|making|be) sure|ensure|verify|(?:check|see) (?:that|if)|whether|not sure|(?:you|u) (?:checked|tested))\b']
# The words between two terms of a list, which share a negator before them or a verdict after them.
or_gap: ['(?:声音?|现象)?(?:[、/和与及]|或者?|以及)?', ',? ?(?:/|n?or(?: (?:any|an?|the|other|even))*) ?| (?:lights?|noises?|sounds?) n?or(?: any| other)* ']
and_gap: ['[、/和与及跟 ]?|以及|还有', ' ?(?:/|&|and(?: the| my)?) ?']
# The words between a part and its symptom.
subject_gap: ['[也都并倒是]{0,2}(?:不|没有?|无|未)?(?:任何|明显|什么)?', '(?: (?:is|are|was|were|does|do|did|has|have|keeps?))?(?: not|n''?t| never| no)? ']
# A clause that goes on about the same part: "the brakes do not squeal, but feel odd".
same_subject: ['^(?:但|可是|不过|就是|只是|而是)', '^(?:but|just|only|they)\b']
# A list that runs over commas ends in one of these.
list_end: ['或|\bn?or\b']
list_verdict: ['都|均|全|\b(?:and|all|both)\b']
all_is_well:
  - '(?<![不非])(?<!不太)(?<!不是很)正常(?!行驶|开|使用|保养)|没问题|没有问题|没事|好好的|很顺|很稳|没毛病|[就也都则]?没有了?[,。]?$|不会[,。]?$|不明显'
  - '\b(?:fine|no (?:problems?|issues?|trouble)|smooth(?:ly)?|normal(?:ly)?|perfect(?:ly)?|okay|ok)\b'
goes_away:
  - '就好了?[,。!]?$|消失|就没了|就正常|就不.{1,2}了'
  - '\b(?:goes away|go away|went away|disappears?|clears up|smooths out|settles down)\b'
only:
  - '只有|只在|只是|仅|才'
  - '\b(?:only|just)\b'

# --- The kind of answer that a question wants ---
howto:
  - '(?:怎么|如何|怎样|咋)样?(?:才能|自己|手动|去|给|把|能)?(?:复位|归零|清零|消|取消|设置|设定|调|关|打开|开启|拆|装|安装|更?换|连|升级|使用|用|操作|查看|看|匹配|激活|加|清洗|刷|取|切换|解锁|恢复|导入|播放|放)|(?:在|位于)(?:哪|那里|那个位置|什么位置|什么地方|啥位置)|哪个位置|位置[\s?]*$|步骤|教程|[拆装换]法|通用[吗么不]|能不能装|能装|可以装|装得[上下]|能通用'
  - '\bhow (?:do|can|should|would|does) (?:i|you|one|we) (?!know|tell|fix|stop|get rid|diagnose|solve)|\bhow to (?!know|tell|fix|stop|get rid|diagnose|solve|proceed)|\bwhere(?:''s| is| are| do i find| can i find)\b|\blocation of\b|\b(?:will|would|do|does|can) [\w .''/-]{1,50} fit\b|\b(?:steps|procedure|instructions) (?:to|for)\b|\binterchangeable\b'
# A how-to that names a symptom, where the steps are still what is wanted.
howto_despite_symptom: ['复位|归零|清零|\breset\b']
fault:
  - '怎么回事|咋回事|什么原因|啥原因|什么问题|啥问题|什么毛病|啥毛病|哪里的?问题|哪坏|故障|坏了|怎么解决|怎么修|不工作|没反应|异常|报警'
  - '\b(?:what(?:''s| is| could be) (?:wrong|causing|the cause)|what (?:could|would|can) (?:it be|this be|cause)|any ideas?|diagnos\w+|not working|stopped working|broken?|acting up|won''?t)\b'
# Things that break like a car and are not one.
other_machine:
  - '手机(?!.*(?:蓝牙|车|导航|互联|连))|笔记本|洗衣机|冰箱|电视|热水器|马桶|油烟机|打印机|路由器|耳机|家里的?空调|家用空调|电脑(?![板检版读诊])|自行车|微波炉|吸尘器|膝盖|头疼|肚子|孩子发烧|[猫狗]咪?(?:不|一直|老|总)'
  - '\b(?:i?phone|laptop|macbook|washing machine|dishwasher|fridge|refrigerator|freezer|tv|toilet|printer|router|headphones?|airpods|furnace|oven|microwave|bicycle|pc|xbox|playstation|ipad|faucet|sink|ceiling|my (?:knee|back|hands?|dog|stomach|head|tooth|house))\b'
about_a_car:
  - '(?<![自火单])(?<!自行)车(?!票)|驾驶|公里|4s'
  - '\b(?:cars?|truck|vehicle|suv|van|engine|driv\w+|dash\w*|miles|mph|mechanic|dealer\w*)\b'

gearbox_manual: ['手动[挡档变]|手[挡档波]|[款t\d]手动|\b[56]?mt\b', '\b(?:manual (?:trans\w*|gearbox|car)|stick shift|[56][ -]?(?:speed|spd) manual|\d l? manual)\b']
gearbox_dct: ['双离合|\b(?:dsg|dct|dual[ -]clutch|powershift)\b']
gearbox_cvt: ['无级变速|\bcvt\b']
gearbox_automatic: ['自动[挡档变波]|[款t\d]自动|手自一体|\b[4-9]at\b', '\b(?:automatic(?! (?:head|climate|door|window|light|wiper))|auto trans\w*)\b']

# --- Posts and sentences that answer nothing ---
robot_author: ['^automoderator$|^system$|(?:^|[-_ ])bot$|modteam$|^discobot$|^系统|机器人']
no_author: ['^(?:none|null|\[deleted\]|deleted|anonymous|guest|匿名|匿名用户|游客)$']
worthless_post:
  - '本楼已被|已被.{0,8}删除|该帖.{0,4}删除|内容已?被?屏蔽'
  - '厂家直销|欢迎(?:咨询|来电|到店|选购|光临|加入|订购)|诚招|招代理|本店|我店|咨询热线|全国发货|高价回收|高价收'
  - '^\W*\[(?:deleted|removed)\]\W*$|\bi am a bot\b|\bthanks for posting on\b|\bthis action was performed automatically\b|\byour (?:post|comment|submission) (?:has been|was) removed\b'
  - '\b(?:use (?:promo |coupon |discount )?code \w+ (?:for|at|to)|call us|dm us|visit our|our (?:shop|store|website) (?:offers|has)|order now|shop now|we (?:ship|offer))\b'
# An advert too, unless the post tells of the writer's own repair, or has one such phrase beside advice on a part.
sales_talk:
  - '加.{0,2}(?:微信|vx|wx|qq|v信|薇)|扫码|优惠券|包邮|私信我|私聊|团购价|限时|淘宝搜|联系电话|下载.{0,8}app|进群|加群'
  - '\b(?:promo code|discount code|\d+% off|dm me|pm me for|free shipping|buy now|whatsapp|limited time|(?:today|this week(?:end)?) only|we (?:buy|sell))\b'
first_person: ['我(?![们店])|本人|\b(?:i|my|mine)\b']
small_talk:
  - '^\W*(?:[你您]好|在吗|好的?|嗯+|哦+|是的|对的?|可以的?|没事|不客气|不用谢|沙发|板凳|路过|支持|顶+|帮顶|顶[一起]\w*|同问|同求|关注|mark|学习了?|恭喜.*|哈+|呵+|ok)\W*$'
  - '谢谢|感谢|多谢|客气|采纳|望采|很高兴|希望.{0,8}(?:帮|有用)|祝[你您楼]|请稍等|好评|随时.{0,3}(?:咨询|联系|问)|再[联沟咨]|帮顶|求精|加精|帮你顶|顶一下|顶起|同问|同求|坐等|蹲一个|围观|等大神|等高手|看看大[家神]|不清楚|不知道|不懂|不太了解|没遇到|没注意|我也想知道|前来学习|支持一下|支持楼主|[发上传].{0,3}(?:图|照片|视频)|已上传|无图|楼[上下]正解|楼正解'
  - '^\W*(?:bump|following|this|same|same here|me too|lol|lmao|yes|yep|yeah|no|nope|ok|okay|agreed|exactly|\+1|subbed|image|tester|edit|update)\W*$|^\d+×\d+'
  - '\b(?:thanks?|thx|good luck|you''?re welcome|no idea|not sure|keep us posted|let us know|report back|hope (?:this|that) helps|welcome to the|sorry to hear|post (?:a )?(?:pic|photo|video)|need more info\w*|any updates?|congrats\w*|same (?:problem|issue) here)\b'
preamble:
  - '^(?:[你您]好.{0,3}|车主|楼主|亲|朋友|根据.{0,12}|这种情况|这个|一般来说|对于.{0,10}|首先)$'
  - '^\W*(?:well|so|hi|hey|hello|honestly|basically|actually|also|in my (?:opinion|experience)|imo|first(?: of all| off)?)$'
referral:
  - '(?:去|到|找|问|咨询|联系|让).{0,8}(?:4s|四s|4儿子|四儿子|修理厂|修理店|维修|汽修|售后|师傅|厂家|店里|门店)|说明书|实车检'
  - '\b(?:take|bring|get|tow|have|go|went|call|ask|see|find|visit|contact)\b.{0,30}\b(?:dealer\w*|mechanic|shop|garage|professional|specialist|looked at|checked out|diagnosed)\b|\bowner''?s manual\b'
quoted_line: ['^\s*(?:>|&gt;)|^\s*引用.{0,40}(?:发表|的回复|楼)']
quote_heading: ['^[\w.-]{0,30}[\d_][\w.-]{0,30}:\s*$|^none:\s*$|^[\w.-]{2,30} (?:said|wrote):\s*$']

# --- Figures ---
price:
  - '\d[\d,.]*\s*(?:多|来|余)?\s*(?:元|块|大洋|rmb)|[一二两三四五六七八九十]+[百千][一二三四五六七八九十多来]*\s*(?:元|块)|(?:花了|收了|收费|要价|报价|工时费?|费用|价格|价位)[^\d,。]{0,5}(?:\d{2,}|[一二两三四五六七八九十]+[百千万])|[¥￥]\s*\d|(?:一共|总共|共|带料|一套|一个|一对|一根|成本)\d{2,5}(?![\d.%]|\s*[公k转码度天个分w])|,\d{2,5}(?:,|$)'
  - '[$£€]\s?\d|\d\s?[$£€]|\b\d[\d,]* ?(?:dollars|bucks|quid|euros?|usd)\b'

# --- A part that the lexicon lacks: the group holds its name, which ends in a `part_noun` ---
new_fix:
  - '(?:更换|换了?个?|清洗|检查|就是|可能是|应该是)(?:一下|下|一个|新的)?([\u4e00-\u9fff]{2,8})'
  - '([\u4e00-\u9fff]{2,8})(?:损坏|坏了|老化|磨损|卡滞|堵塞|松动|故障|有问题|的问题)'
  - '\b(?:replac(?:e|ed|ing)|swap(?:ped)?|check|new|bad|faulty|worn|failed|failing|broken|clogged) (?:(?:the|your|my|a|an|out|whole|entire) )*([a-z]+(?: [a-z]+){1,3})'
part_noun:
  - '[器阀泵管盖圈轮杆盘板芯轴套垫座箱罩环簧销架塞瓦机臂]$'
  - '\b(?:valve|sensor|pump|switch|solenoid|actuator|motor|module|hose|pipe|tube|cable|seal|gasket|bearing|mount|bracket|housing|shaft|coupler|coupling|regulator|exchanger|breaker|resistor|latch|spring|plate|cover|cap|unit)s?$'

# --- What the judges of a reply look at more closely ---
# Looser words of success than `success`, which count only beside an asker's outcome judged by its meaning.
all_done:
  - '好了|对了|管用|有效|灵了|的[事锅]|闹的|搞的鬼|完美|正常|结[贴帖]'
  - '\b(?:work(?:s|ed|ing)|sorted|spot on|all good|did the job|called it|nailed it|were right|(?:runs?|running|drives?|starts?) (?:fine|great|well|like|sweet\w*|smooth\w*|perfect\w*))\b'
revealing: ['原来是|最后是|最后发现|结果是|果然是|还真是|罪魁祸首', '\b(?:turn(?:ed|s) out|ended up being|culprit|in the end)\b']
agreeing: ['果然|还真是|说的|说得?对|[你您]', '\b(?:you|your|right|said|suggest\w*|exactly|indeed)\b']
intending: ['希望|但愿|准备|打算|明天|改天|回头', '\b(?:hop(?:e|ing|efully)|will|going to|gonna|plan\w*)\b|\w''ll\b']
# The things that dangerous advice is about.
guarded:
  - '气囊|气帘|安全带|预紧|插扣|卡扣|插片|插销|保险|熔|刹车|制动|分泵|油管|水箱|水壶|散热器|盖|千斤顶|砖|车底|顶起|液压顶|支架|马凳|钻[进到]|爬[进到]'
  - 'air ?bag|\b(?:srs|\w*belt\w*|buckl\w+|pre-?tension\w+|inflator|cylinder|stands?|\w*fus(?:e|ible)\w*|amps?|\d+a|brakes?|calipers?|lines?|pipes?|hoses?|flexi|rad|radiator|cap|coolant|reservoir|expansion|jack\w*|bricks?|blocks?|resistors?|emulators?|occupan\w+|foil)\b'
# A sentence that is aimed at someone.
addressing:
  - '你|楼主|lz|这都|这种人|这人|智商|脑子|驾照|大家|这位|连.{0,8}都'
  - '\b(?:you\w*|ur?|op|people|bro|dude|mate|buddy|pal|genius|einstein|sherlock|guy|everyone|someone|owner|question|imagine|learn|google)\b'
# Someone else's car, whose repair the writer cannot confirm.
other_owner:
  - '客户|顾客|朋友的?车?|同事|邻居|亲戚|我们店'
  - '\b(?:customer|client|friend|buddy|neighbou?r|co-?worker)(?:''?s| of mine| had)\b|\bfor a (?:customer|client|friend)\b'
# A link that a quote may hold. Any other may be a shop's.
harmless_link:
  - '(?:^|\.)(?:youtube\.com|youtu\.be|bilibili\.com|b23\.tv|imgur\.com|redd\.it|reddit\.com|wikipedia\.org|stackexchange\.com|gov|gov\.[a-z]{2})$'
