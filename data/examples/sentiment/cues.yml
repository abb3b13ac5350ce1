# Regular expressions over folded text. Spaces in them are ignored: write \s for one. Their weights are learned.
praise: '(?<![不没])(?:不错|满意|喜欢|舒服|舒适|省油|省心|给力|好看|漂亮|好开|好用|很好|挺好|真好|安静|扎实|够用|划算|完美|靠谱|很棒|很稳)|\b(?:great|love|excellent|perfect|happy|smooth|reliable|solid|awesome|amazing|fantastic|comfortable|impress)'
blame: '(?<!不)(?:垃圾|太差|很差|失望|后悔|难受|难看|坑|烂|烦|糟|恶心|无语|费油|郁闷|缺点|通病|毛病)|\b(?:terrible|awful|junk|garbage|hate|worst|annoy|disappoint|frustrat|horrible|regret|nightmare|sucks|crap)'
