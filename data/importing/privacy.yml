# Words that tell a personal detail from a part number. Letter case does not matter.

# A number after one of these is a telephone number, whatever its form.
phone: [电话, 電話, 手机, 手機, 联系, 聯繫, 致电, 热线, 座机, 拨打, 微, tel, telephone, phone, cell, mobile, call, text, ring,
        contact, reach me, my number, whatsapp, sms, fax]

# A name or number after one of these is a chat id.
chat: [微信,  薇信, 威信, 徽信, 维信, v信, 微号, 加微, 加薇, 加我微, 加v, 加我v, +v, 公众号, vx, wx, weixin, wechat,
       qq,  q号, 加q, 加我q, 扣扣, 企鹅, 群号, 群, telegram, skype]

# Nine or ten digits soon after one of these are a QQ number, though nothing calls them that.
offers: [找我, 加我, 私我, 私聊, 私信, 联系, 聯繫, 咨询, 諮詢, 详询, 批发, 批發, 团购, 團購]

plate: [车牌, 車牌, 牌照, 牌号, license plate, licence plate, number plate, plate number, plate no, plate is, plates are,
        my plate, "plate:", "plate #", tag number, registration, reg, rego]

vin: [车架号, 車架號, 大架号, 识别代码, 识别码, vin, chassis number, chassis no]

# Words that may stand between one of the words above and the detail.
fillers: [号码, 号, 號, 方式, 就是, 是, 为, 搜索, 搜, 我的, 我, 同号, 后六位, 后七位, 后八位, number, "no", id, is, was, me, us,
          him, her, them, at, "on"]

# What follows one of these stays, even in the form of a telephone number, as many of BMW's part numbers are.
part: [零件号, 配件号, 零件编号, 配件编号, 零件编码, 配件编码, 件号, 料号, 货号, 型号, oe号, part, part number, p/n, pn, oem, oe]

# A number before one of these is an amount: the QQ is also a car.
units: [公里, 千米, 多公里, 元, 块, km, miles, rpm]

# These end the name of a car, as in HS60 AWD, where the three letters of a British plate would stand.
trims: [AWD, FWD, RWD, AMG, GTI, GTD, GTS, TDI, TSI, FSI, TRD, DSG, CVT, OEM, LCI, SUV, ATF, ECU]
