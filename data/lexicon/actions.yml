# What is done to a part. The first name of each language is the label.

# Renewing
replace: {zh: [更换, 换, 换掉, 换新, 替换], en: [replace, replacement, change, swap, new, renew]}
repair: {zh: [维修, 修, 修理, 修复, 修补], en: [repair, fix, mend]}
rebuild: {zh: [翻新, 翻修], en: [rebuild, rebuilt, refurbish, recondition]}
resurface: {zh: [打磨, 光盘, 光一下, 光碟, 倒角], en: [resurface, machined, skim, sanded, sanding]}
reseal: {zh: [重新密封, 重新打胶], en: [reseal]}

# Cleaning and fluids
clean: {zh: [清洗, 洗, 清理, 清洁, 清除], en: [clean, wash, degrease]}
unblock: {zh: [疏通, 通一下], en: [unclog, unblock, blow out]}
flush: {zh: [冲洗, 循环机], en: [flush, drain and fill, drain and refill]}
top_up: {zh: [添加, 补加, 加注, 补充一下, 加一点, 加满], en: [top up, top off, topped up, topped off, topping up, topping off, refill, add]}
lubricate: {zh: [润滑, 黄油, 润滑脂, 润滑剂, 抹油, 润滑一下], en: [lubricate, lube, grease, lubricant, lubrication, anti seize, antiseize]}
inflate: {zh: [充气, 打气, 补气], en: [inflate, pump up, air up]}
charge: {zh: [充电, 充满电], en: [charge, recharge]}

# Fitting
tighten: {zh: [紧固, 拧紧, 紧一下, 紧一紧, 上紧, 紧了紧, 紧紧], en: [tighten, retighten, retorque, torqued]}
adjust: {zh: [调整, 调节, 调校, 调一下, 校正, 调试], en: [adjust, adjustment, readjust]}
install: {zh: [安装, 装上], en: [install, fitted]}
refit: {zh: [重新安装, 重装, 重新插, 插拔, 拆装], en: [reinstall, reseat, reconnect, refit]}
remove: {zh: [拆除, 拆掉, 拆下, 拔掉, 取出], en: [remove, disconnect, unplug]}
secure: {zh: [固定, 加固, 垫一下], en: [secure, zip tie, fasten]}

# Finding out
check: {zh: [检查, 看看, 检测, 排查, 查看, 查一下, 看一下, 测一下, 测量, 检修, 查查], en: [check, inspect, test, look at, measure, verify]}
