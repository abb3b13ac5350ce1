# Words that tell a personal detail from a part number. Letter case does not matter.

# --- Telephone and QQ numbers ---

# The countries whose telephone numbers are known without a + code.
regions: [CN, US, GB, FR, AU]

# A number after one of these is a telephone number, whatever its form.
phone: [电话, 電話, 手机, 手機, 联系, 聯繫, 致电, 热线, 座机, 拨打, 微, tel, telephone, phone, cell, mobile, call, text, ring,
        contact, reach me, my number, his number, her number, their number, whatsapp, sms, fax]

# These hold such a word, and are no cue.
decoys: [o-ring, o ring, oring, piston ring, snap ring, tone ring, abs ring, seal ring, sealing ring, slip ring,
         retaining ring, lock ring, ring gear, fuel cell, battery cell, 手机支架]

# In a sentence with one of these, a doubtful number is a way to reach someone, though nothing calls it that.
offers: [找我, 加我, 私我, 私聊, 私信, 联系, 聯繫, 咨询, 諮詢, 详询, 批发, 批發, 团购, 團購, 出售, 转让, 轉讓, 交流, 欢迎, 歡迎,
         有意, 需要的, for sale, selling]
people: [师傅, 師傅, 老板, 老闆, 经理, 經理, 先生, 女士, 销售, 客服, ask for, he is, she is, his name, her name]

# So is one right after one of these: "Dave is on …".
reached: [at, "on"]

# A number before one of these is an amount: the QQ is also a car.
units: [公里, 千米, 多公里, 元, 块, km, kms, miles, rpm, psi, cca, mph, lbs, bhp]

# --- Chat ids, addresses and links ---

# A name or number after one of these is a chat id.
chat: [微信,  薇信, 威信, 徽信, 维信, v信, 微号, 加微, 加薇, 加我微, 加v, 加我v, 加vx, 加我vx, +v, +vx, 公众号, vx, wx, weixin, wechat,
       qq,  q号, 加q, 加我q, 扣扣, 企鹅, 群号, 群, 抖音号, 快手号, 旺旺, telegram, skype, instagram, insta, snapchat, discord,
       tiktok, twitter, facebook, messenger, viber, kik, line id, venmo, cashapp]

# So is one after one of these, but in English only if it has a digit, a _ or an @.
invitations: [加我, 加好友, 私我, 私信我, 联系我, 聯繫我, 搜我, add me, dm me, pm me, message me, msg me, ping me,
              find me, follow me, contact me, hit me up, hmu, my handle, username, user name, my id, ig]

# A name with a digit or a _ is an id after one of these in Chinese text, where they stand for an app.
apps: [v, q, 薇, 微, 抖音, 快手, 微博, 小红书, 闲鱼, 账号, id]

# "dave at gmail.com" is an address, and "pads at rockauto.com" is not, unless it follows one of the second list.
mail_hosts: [gmail, googlemail, yahoo, ymail, hotmail, outlook, live, msn, icloud, aol, proton, protonmail, gmx, zoho,
             yandex, fastmail, comcast, btinternet, qq, foxmail, "163", "126", sina, sohu, aliyun]
mail: [mail, email, contact, reach, write to, 邮箱, 郵箱, 邮件]

# A link that starts so opens a chat with a person, or their profile.
links: [wa.me/, wa.link/, whatsapp.com/, t.me/, telegram.me/, m.me/, fb.me/, ig.me/, signal.me/, signal.group/, line.me/,
        zalo.me/, discord.gg/, discord.com/invite/, discord.com/users/, join.skype.com/, snapchat.com/add/,
        instagram.com/, facebook.com/, linkedin.com/in/, linktr.ee/, paypal.me/, venmo.com/, cash.app/,
        u.wechat.com/, weixin.qq.com/r/, weixin.qq.com/g/, qm.qq.com/, jq.qq.com/, wpa.qq.com/, user.qzone.qq.com/]

# --- Plates and VINs ---

plate: [车牌, 車牌, 牌照, 牌号, license plate, licence plate, number plate, plate number, plate no, plate is, plates are,
        my plate, "plate:", "plate #", tag number, registration, reg, rego]

vin: [车架号, 車架號, 大架号, 识别代码, 识别码, vin, chassis number, chassis no]

# Letters and digits in a plate's form are a plate after one of these, in lower case too.
vehicles: [car, van, truck, vehicle, suv, motorbike, plate, plates, tag, tags]

# These end the name of a car or an engine, as in HS60 AWD, where the three letters of a British plate would stand.
trims: [AWD, FWD, RWD, AMG, GTI, GTD, GTS, TDI, TSI, FSI, TRD, DSG, CVT, OEM, LCI, SUV, ATF, ECU, WRX, STI, DET, CDI]

# These engines and models have the form of a British plate's first half.
codes: [EJ15, EJ16, EJ18, EJ20, EJ22, EJ25, FA20, FA24, FB16, FB20, FB25, EA71, RB20, RB25, RB26, SR16, SR20, KA24, CA18,
        GA16, HR12, HR15, HR16, MR16, MR18, MR20, VK56, VQ20, VQ25, YD22, YD25, TD27, RD28, XC60, XC70, FX50, EX25,
        ML55, ML63, GL63, SL55, SL63, SL65, CL55, CL63, CL65, DB11, DB12]

# Words that may stand between one of the words above and the detail.
fillers: [号码, 号, 號, 方式, 就是, 是, 为, 搜索, 搜, 我的, 我, 同号, 后六位, 后七位, 后八位, 好友, 账号, number, numbers, "no", id, is,
          was, are, me, us, him, her, them, at, "on"]

# --- Part numbers ---

# What follows one of these stays, even in the form of a telephone number, as many of BMW's part numbers are.
part: [零件号, 配件号, 零件编号, 配件编号, 零件编码, 配件编码, 件号, 料号, 货号, 型号, oe号, part, part number, p/n, pn, oem, oe]
reference: [编号, 编码, 单号, 故障码, 版本, 版本号, sku, item, order, invoice, serial, tracking, bulletin, tsb, recall, campaign,
            complaint, case, superseded by, superseded to, supersedes, mil, sae, iso, din, dot]

# A number stays beside a part of the lexicon, and after a maker's name or a word for some part.
makers: [bosch, denso, ngk, aisin, mahle, mann, hengst, behr, hella, valeo, delphi, sachs, febi, meyle, lemforder,
         pierburg, continental, siemens, vdo, ina, skf, zf, trw, ate, brembo, gates, dorman, moog, wix, acdelco, mopar,
         motorcraft, genuine, bmw, mini, mercedes, porsche, toyota, lexus, honda, nissan, subaru, mazda, mitsubishi,
         suzuki, hyundai, kia, volvo, gm, 博世, 电装, 马勒, 曼牌, 法雷奥, 德尔福, 原厂, 原装, 副厂]
part_nouns: [kit, assembly, assy, module, unit, valve, sensor, pump, switch, hose, pipe, line, tank, seal, gasket,
             bracket, housing, cap, cover, clip, bolt, nut, washer, filter, flange, actuator, mount, ring, 总成, 套件, 修理包,
             阀, 泵, 管, 盖, 圈, 垫, 器, 壶]

# Words that may stand between a part's name and its number.
naming: [is, are, was, were, with, number, "no.", for the, is the, 是, 为, 的, 用, 换成, 用的, 这个, 这款]
