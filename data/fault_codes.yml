# Model-written meanings of the common generic fault codes. Add a maker's own in HOME/fault_codes.yml.

# The system that a code's first characters name.
p: {en: "the engine or the transmission", zh: "发动机或变速箱"}
p00: {en: "the fuel and air supply", zh: "燃油与进气系统"}
p01: {en: "the fuel and air supply", zh: "燃油与进气系统"}
p02: {en: "the fuel and air supply", zh: "燃油与进气系统"}
p03: {en: "the ignition, or a misfire", zh: "点火系统或失火"}
p04: {en: "the emission controls", zh: "排放控制系统"}
p05: {en: "speed and idle control", zh: "车速与怠速控制"}
p06: {en: "the engine's computer and its outputs", zh: "发动机电脑及其输出电路"}
p07: {en: "the transmission", zh: "变速箱"}
p08: {en: "the transmission", zh: "变速箱"}
p09: {en: "the transmission", zh: "变速箱"}
p0a: {en: "the hybrid or electric drive", zh: "混合动力或电驱动系统"}
p0b: {en: "the hybrid or electric drive", zh: "混合动力或电驱动系统"}
p0c: {en: "the hybrid or electric drive", zh: "混合动力或电驱动系统"}
p1: {en: "the engine or the transmission, in the maker's own numbering", zh: "发动机或变速箱（厂家自定义）"}
b: {en: "the body, such as airbags, doors or the climate control", zh: "车身（如气囊、车门、空调）"}
c: {en: "the chassis, such as the brakes, steering or suspension", zh: "底盘（如制动、转向、悬挂）"}
u: {en: "the network between the car's computers", zh: "各控制模块之间的通信网络"}

b0001: {en: "Fault in the circuit of the driver's front airbag (stage 1)", zh: "驾驶员正面安全气囊（第 1 级）电路故障"}
b0002: {en: "Fault in the circuit of the driver's front airbag (stage 2)", zh: "驾驶员正面安全气囊（第 2 级）电路故障"}
c0031: {en: "Fault in the left front wheel speed sensor or its signal", zh: "左前轮速传感器或其信号故障"}
c0034: {en: "Fault in the right front wheel speed sensor or its signal", zh: "右前轮速传感器或其信号故障"}
c0037: {en: "Fault in the left rear wheel speed sensor or its signal", zh: "左后轮速传感器或其信号故障"}
c003a: {en: "Fault in the right rear wheel speed sensor or its signal", zh: "右后轮速传感器或其信号故障"}
p000a: {en: "Camshaft A (intake) on bank 1 responds too slowly to timing changes", zh: "第 1 列气缸的凸轮轴 A（进气）正时调节响应过慢"}
p000b: {en: "Camshaft B (exhaust) on bank 1 responds too slowly to timing changes", zh: "第 1 列气缸的凸轮轴 B（排气）正时调节响应过慢"}
p0010: {en: "Fault in the circuit of the timing actuator for camshaft A (intake) on bank 1", zh: "第 1 列气缸的凸轮轴 A（进气）正时执行器电路故障"}
p0011: {en: "Camshaft A (intake) timing on bank 1 is too advanced or not adjusting properly", zh: "第 1 列气缸的凸轮轴 A（进气）正时过于提前或调节不正常"}
p0012: {en: "Camshaft A (intake) timing on bank 1 is too retarded (late)", zh: "第 1 列气缸的凸轮轴 A（进气）正时过于滞后"}
p0013: {en: "Fault in the circuit of the timing actuator for camshaft B (exhaust) on bank 1", zh: "第 1 列气缸的凸轮轴 B（排气）正时执行器电路故障"}
p0014: {en: "Camshaft B (exhaust) timing on bank 1 is too advanced or not adjusting properly", zh: "第 1 列气缸的凸轮轴 B（排气）正时过于提前或调节不正常"}
p0015: {en: "Camshaft B (exhaust) timing on bank 1 is too retarded (late)", zh: "第 1 列气缸的凸轮轴 B（排气）正时过于滞后"}
p0016: {en: "The crankshaft and camshaft positions do not match (bank 1, sensor A)", zh: "曲轴与凸轮轴位置不匹配（第 1 列气缸，传感器 A）"}
p0017: {en: "The crankshaft and camshaft positions do not match (bank 1, sensor B)", zh: "曲轴与凸轮轴位置不匹配（第 1 列气缸，传感器 B）"}
p0018: {en: "The crankshaft and camshaft positions do not match (bank 2, sensor A)", zh: "曲轴与凸轮轴位置不匹配（第 2 列气缸，传感器 A）"}
p0019: {en: "The crankshaft and camshaft positions do not match (bank 2, sensor B)", zh: "曲轴与凸轮轴位置不匹配（第 2 列气缸，传感器 B）"}
p0020: {en: "Fault in the circuit of the timing actuator for camshaft A (intake) on bank 2", zh: "第 2 列气缸的凸轮轴 A（进气）正时执行器电路故障"}
p0021: {en: "Camshaft A (intake) timing on bank 2 is too advanced or not adjusting properly", zh: "第 2 列气缸的凸轮轴 A（进气）正时过于提前或调节不正常"}
p0022: {en: "Camshaft A (intake) timing on bank 2 is too retarded (late)", zh: "第 2 列气缸的凸轮轴 A（进气）正时过于滞后"}
p0023: {en: "Fault in the circuit of the timing actuator for camshaft B (exhaust) on bank 2", zh: "第 2 列气缸的凸轮轴 B（排气）正时执行器电路故障"}
p0024: {en: "Camshaft B (exhaust) timing on bank 2 is too advanced or not adjusting properly", zh: "第 2 列气缸的凸轮轴 B（排气）正时过于提前或调节不正常"}
p0025: {en: "Camshaft B (exhaust) timing on bank 2 is too retarded (late)", zh: "第 2 列气缸的凸轮轴 B（排气）正时过于滞后"}
p0030: {en: "Fault in the circuit of the oxygen sensor heater control (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）加热器控制电路故障"}
p0031: {en: "Low voltage in the circuit of the oxygen sensor heater control (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）加热器控制电路电压过低"}
p0032: {en: "High voltage in the circuit of the oxygen sensor heater control (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）加热器控制电路电压过高"}
p0036: {en: "Fault in the circuit of the oxygen sensor heater control (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）加热器控制电路故障"}
p0037: {en: "Low voltage in the circuit of the oxygen sensor heater control (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）加热器控制电路电压过低"}
p0038: {en: "High voltage in the circuit of the oxygen sensor heater control (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）加热器控制电路电压过高"}
p0050: {en: "Fault in the circuit of the oxygen sensor heater control (bank 2, sensor 1)", zh: "氧传感器（第 2 列气缸，传感器 1）加热器控制电路故障"}
p0051: {en: "Low voltage in the circuit of the oxygen sensor heater control (bank 2, sensor 1)", zh: "氧传感器（第 2 列气缸，传感器 1）加热器控制电路电压过低"}
p0052: {en: "High voltage in the circuit of the oxygen sensor heater control (bank 2, sensor 1)", zh: "氧传感器（第 2 列气缸，传感器 1）加热器控制电路电压过高"}
p0053: {en: "The oxygen sensor heater resistance is out of range (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）加热器电阻异常"}
p0054: {en: "The oxygen sensor heater resistance is out of range (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）加热器电阻异常"}
p0056: {en: "Fault in the circuit of the oxygen sensor heater control (bank 2, sensor 2)", zh: "氧传感器（第 2 列气缸，传感器 2）加热器控制电路故障"}
p0057: {en: "Low voltage in the circuit of the oxygen sensor heater control (bank 2, sensor 2)", zh: "氧传感器（第 2 列气缸，传感器 2）加热器控制电路电压过低"}
p0058: {en: "High voltage in the circuit of the oxygen sensor heater control (bank 2, sensor 2)", zh: "氧传感器（第 2 列气缸，传感器 2）加热器控制电路电压过高"}
p0068: {en: "The air flow or intake pressure reading does not match the throttle position", zh: "空气流量或进气压力读数与节气门位置不符"}
p0087: {en: "The fuel rail or fuel system pressure is too low", zh: "燃油轨或燃油系统压力过低"}
p0088: {en: "The fuel rail or fuel system pressure is too high", zh: "燃油轨或燃油系统压力过高"}
p0089: {en: "The fuel pressure regulator is not working as expected", zh: "燃油压力调节器工作不正常"}
p0090: {en: "Fault in the circuit of the fuel pressure regulator", zh: "燃油压力调节器电路故障"}
p0093: {en: "A large leak was detected in the fuel system", zh: "检测到燃油系统大量泄漏"}
p0100: {en: "Fault in the circuit of the mass air flow (MAF) sensor", zh: "空气流量传感器电路故障"}
p0101: {en: "The signal from the mass air flow (MAF) sensor is implausible", zh: "空气流量传感器信号不合理"}
p0102: {en: "The signal from the mass air flow (MAF) sensor is too low", zh: "空气流量传感器信号过低"}
p0103: {en: "The signal from the mass air flow (MAF) sensor is too high", zh: "空气流量传感器信号过高"}
p0105: {en: "Fault in the circuit of the intake manifold or barometric pressure sensor", zh: "进气歧管压力或大气压力传感器电路故障"}
p0106: {en: "The signal from the intake manifold or barometric pressure sensor is implausible", zh: "进气歧管压力或大气压力传感器信号不合理"}
p0107: {en: "The signal from the intake manifold or barometric pressure sensor is too low", zh: "进气歧管压力或大气压力传感器信号过低"}
p0108: {en: "The signal from the intake manifold or barometric pressure sensor is too high", zh: "进气歧管压力或大气压力传感器信号过高"}
p0110: {en: "Fault in the circuit of the intake air temperature sensor", zh: "进气温度传感器电路故障"}
p0111: {en: "The signal from the intake air temperature sensor is implausible", zh: "进气温度传感器信号不合理"}
p0112: {en: "The signal voltage from the intake air temperature sensor is too low", zh: "进气温度传感器信号电压过低"}
p0113: {en: "The signal voltage from the intake air temperature sensor is too high", zh: "进气温度传感器信号电压过高"}
p0115: {en: "Fault in the circuit of the engine coolant temperature sensor", zh: "发动机冷却液温度传感器电路故障"}
p0116: {en: "The signal from the engine coolant temperature sensor is implausible", zh: "发动机冷却液温度传感器信号不合理"}
p0117: {en: "The signal voltage from the engine coolant temperature sensor is too low", zh: "发动机冷却液温度传感器信号电压过低"}
p0118: {en: "The signal voltage from the engine coolant temperature sensor is too high", zh: "发动机冷却液温度传感器信号电压过高"}
p0120: {en: "Fault in the circuit of throttle or pedal position sensor A", zh: "节气门或油门踏板位置传感器 A 电路故障"}
p0121: {en: "The signal from throttle or pedal position sensor A is implausible", zh: "节气门或油门踏板位置传感器 A 信号不合理"}
p0122: {en: "The signal from throttle or pedal position sensor A is too low", zh: "节气门或油门踏板位置传感器 A 信号过低"}
p0123: {en: "The signal from throttle or pedal position sensor A is too high", zh: "节气门或油门踏板位置传感器 A 信号过高"}
p0125: {en: "The coolant is too cold for fuel control to use oxygen sensor feedback", zh: "冷却液温度过低，无法根据氧传感器反馈调节喷油"}
p0128: {en: "The coolant stays below the temperature the thermostat should hold", zh: "冷却液温度低于节温器应保持的温度"}
p0130: {en: "Fault in the circuit of the oxygen sensor (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）电路故障"}
p0131: {en: "The signal from the oxygen sensor (bank 1, sensor 1) is too low", zh: "氧传感器（第 1 列气缸，传感器 1）信号过低"}
p0132: {en: "The signal from the oxygen sensor (bank 1, sensor 1) is too high", zh: "氧传感器（第 1 列气缸，传感器 1）信号过高"}
p0133: {en: "The oxygen sensor (bank 1, sensor 1) responds too slowly", zh: "氧传感器（第 1 列气缸，传感器 1）响应过慢"}
p0134: {en: "The oxygen sensor (bank 1, sensor 1) shows no activity", zh: "氧传感器（第 1 列气缸，传感器 1）信号无变化"}
p0135: {en: "Fault in the circuit of the oxygen sensor heater (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）加热器电路故障"}
p0136: {en: "Fault in the circuit of the oxygen sensor (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）电路故障"}
p0137: {en: "The signal from the oxygen sensor (bank 1, sensor 2) is too low", zh: "氧传感器（第 1 列气缸，传感器 2）信号过低"}
p0138: {en: "The signal from the oxygen sensor (bank 1, sensor 2) is too high", zh: "氧传感器（第 1 列气缸，传感器 2）信号过高"}
p0139: {en: "The oxygen sensor (bank 1, sensor 2) responds too slowly", zh: "氧传感器（第 1 列气缸，传感器 2）响应过慢"}
p0140: {en: "The oxygen sensor (bank 1, sensor 2) shows no activity", zh: "氧传感器（第 1 列气缸，传感器 2）信号无变化"}
p0141: {en: "Fault in the circuit of the oxygen sensor heater (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）加热器电路故障"}
p0150: {en: "Fault in the circuit of the oxygen sensor (bank 2, sensor 1)", zh: "氧传感器（第 2 列气缸，传感器 1）电路故障"}
p0151: {en: "The signal from the oxygen sensor (bank 2, sensor 1) is too low", zh: "氧传感器（第 2 列气缸，传感器 1）信号过低"}
p0152: {en: "The signal from the oxygen sensor (bank 2, sensor 1) is too high", zh: "氧传感器（第 2 列气缸，传感器 1）信号过高"}
p0153: {en: "The oxygen sensor (bank 2, sensor 1) responds too slowly", zh: "氧传感器（第 2 列气缸，传感器 1）响应过慢"}
p0154: {en: "The oxygen sensor (bank 2, sensor 1) shows no activity", zh: "氧传感器（第 2 列气缸，传感器 1）信号无变化"}
p0155: {en: "Fault in the circuit of the oxygen sensor heater (bank 2, sensor 1)", zh: "氧传感器（第 2 列气缸，传感器 1）加热器电路故障"}
p0156: {en: "Fault in the circuit of the oxygen sensor (bank 2, sensor 2)", zh: "氧传感器（第 2 列气缸，传感器 2）电路故障"}
p0157: {en: "The signal from the oxygen sensor (bank 2, sensor 2) is too low", zh: "氧传感器（第 2 列气缸，传感器 2）信号过低"}
p0158: {en: "The signal from the oxygen sensor (bank 2, sensor 2) is too high", zh: "氧传感器（第 2 列气缸，传感器 2）信号过高"}
p0159: {en: "The oxygen sensor (bank 2, sensor 2) responds too slowly", zh: "氧传感器（第 2 列气缸，传感器 2）响应过慢"}
p0160: {en: "The oxygen sensor (bank 2, sensor 2) shows no activity", zh: "氧传感器（第 2 列气缸，传感器 2）信号无变化"}
p0161: {en: "Fault in the circuit of the oxygen sensor heater (bank 2, sensor 2)", zh: "氧传感器（第 2 列气缸，传感器 2）加热器电路故障"}
p0170: {en: "The fuel mixture correction (fuel trim) is abnormal on bank 1", zh: "第 1 列气缸燃油修正异常"}
p0171: {en: "The mixture is too lean on bank 1 (too much air or too little fuel)", zh: "第 1 列气缸混合气过稀（空气过多或燃油不足）"}
p0172: {en: "The mixture is too rich on bank 1 (too much fuel or too little air)", zh: "第 1 列气缸混合气过浓（燃油过多或空气不足）"}
p0173: {en: "The fuel mixture correction (fuel trim) is abnormal on bank 2", zh: "第 2 列气缸燃油修正异常"}
p0174: {en: "The mixture is too lean on bank 2 (too much air or too little fuel)", zh: "第 2 列气缸混合气过稀（空气过多或燃油不足）"}
p0175: {en: "The mixture is too rich on bank 2 (too much fuel or too little air)", zh: "第 2 列气缸混合气过浓（燃油过多或空气不足）"}
p0190: {en: "Fault in the circuit of the fuel rail pressure sensor", zh: "燃油轨压力传感器电路故障"}
p0191: {en: "The signal from the fuel rail pressure sensor is implausible", zh: "燃油轨压力传感器信号不合理"}
p0192: {en: "The signal from the fuel rail pressure sensor is too low", zh: "燃油轨压力传感器信号过低"}
p0193: {en: "The signal from the fuel rail pressure sensor is too high", zh: "燃油轨压力传感器信号过高"}
p0200: {en: "Fault in the fuel injector circuit", zh: "喷油器电路故障"}
p0201: {en: "Fault in the circuit of the fuel injector for cylinder 1", zh: "第 1 缸喷油器电路故障"}
p0202: {en: "Fault in the circuit of the fuel injector for cylinder 2", zh: "第 2 缸喷油器电路故障"}
p0203: {en: "Fault in the circuit of the fuel injector for cylinder 3", zh: "第 3 缸喷油器电路故障"}
p0204: {en: "Fault in the circuit of the fuel injector for cylinder 4", zh: "第 4 缸喷油器电路故障"}
p0205: {en: "Fault in the circuit of the fuel injector for cylinder 5", zh: "第 5 缸喷油器电路故障"}
p0206: {en: "Fault in the circuit of the fuel injector for cylinder 6", zh: "第 6 缸喷油器电路故障"}
p0207: {en: "Fault in the circuit of the fuel injector for cylinder 7", zh: "第 7 缸喷油器电路故障"}
p0208: {en: "Fault in the circuit of the fuel injector for cylinder 8", zh: "第 8 缸喷油器电路故障"}
p0217: {en: "The engine is overheating (coolant too hot)", zh: "发动机过热（冷却液温度过高）"}
p0219: {en: "The engine speed went above its limit", zh: "发动机转速超过上限"}
p0220: {en: "Fault in the circuit of throttle or pedal position sensor B", zh: "节气门或油门踏板位置传感器 B 电路故障"}
p0221: {en: "The signal from throttle or pedal position sensor B is implausible", zh: "节气门或油门踏板位置传感器 B 信号不合理"}
p0222: {en: "The signal from throttle or pedal position sensor B is too low", zh: "节气门或油门踏板位置传感器 B 信号过低"}
p0223: {en: "The signal from throttle or pedal position sensor B is too high", zh: "节气门或油门踏板位置传感器 B 信号过高"}
p0230: {en: "Fault in the fuel pump's primary (control) circuit", zh: "燃油泵初级（控制）电路故障"}
p0234: {en: "The turbocharger or supercharger boost pressure is too high", zh: "涡轮或机械增压器的增压压力过高"}
p0236: {en: "The signal from boost pressure sensor A is implausible", zh: "增压压力传感器 A 信号不合理"}
p0237: {en: "The signal from boost pressure sensor A is too low", zh: "增压压力传感器 A 信号过低"}
p0238: {en: "The signal from boost pressure sensor A is too high", zh: "增压压力传感器 A 信号过高"}
p0243: {en: "Fault in the circuit of turbo wastegate solenoid A", zh: "增压器旁通电磁阀 A 电路故障"}
p0299: {en: "The turbocharger or supercharger boost pressure is too low", zh: "涡轮或机械增压器的增压压力过低"}
p0300: {en: "Misfires were detected in random or multiple cylinders", zh: "检测到随机或多个气缸失火（缺缸）"}
p0301: {en: "A misfire was detected in cylinder 1", zh: "检测到第 1 缸失火（缺缸）"}
p0302: {en: "A misfire was detected in cylinder 2", zh: "检测到第 2 缸失火（缺缸）"}
p0303: {en: "A misfire was detected in cylinder 3", zh: "检测到第 3 缸失火（缺缸）"}
p0304: {en: "A misfire was detected in cylinder 4", zh: "检测到第 4 缸失火（缺缸）"}
p0305: {en: "A misfire was detected in cylinder 5", zh: "检测到第 5 缸失火（缺缸）"}
p0306: {en: "A misfire was detected in cylinder 6", zh: "检测到第 6 缸失火（缺缸）"}
p0307: {en: "A misfire was detected in cylinder 7", zh: "检测到第 7 缸失火（缺缸）"}
p0308: {en: "A misfire was detected in cylinder 8", zh: "检测到第 8 缸失火（缺缸）"}
p0309: {en: "A misfire was detected in cylinder 9", zh: "检测到第 9 缸失火（缺缸）"}
p0310: {en: "A misfire was detected in cylinder 10", zh: "检测到第 10 缸失火（缺缸）"}
p0311: {en: "A misfire was detected in cylinder 11", zh: "检测到第 11 缸失火（缺缸）"}
p0312: {en: "A misfire was detected in cylinder 12", zh: "检测到第 12 缸失火（缺缸）"}
p0316: {en: "A misfire was detected just after starting (first 1000 revolutions)", zh: "发动机刚起动时（最初 1000 转内）检测到失火"}
p0325: {en: "Fault in the circuit of knock sensor 1 (bank 1 or only sensor)", zh: "爆震传感器 1（第 1 列气缸或唯一的传感器）电路故障"}
p0326: {en: "The signal from knock sensor 1 (bank 1 or only sensor) is implausible", zh: "爆震传感器 1（第 1 列气缸或唯一的传感器）信号不合理"}
p0327: {en: "The signal from knock sensor 1 (bank 1 or only sensor) is too low", zh: "爆震传感器 1（第 1 列气缸或唯一的传感器）信号过低"}
p0328: {en: "The signal from knock sensor 1 (bank 1 or only sensor) is too high", zh: "爆震传感器 1（第 1 列气缸或唯一的传感器）信号过高"}
p0330: {en: "Fault in the circuit of knock sensor 2 (bank 2)", zh: "爆震传感器 2（第 2 列气缸）电路故障"}
p0332: {en: "The signal from knock sensor 2 (bank 2) is too low", zh: "爆震传感器 2（第 2 列气缸）信号过低"}
p0333: {en: "The signal from knock sensor 2 (bank 2) is too high", zh: "爆震传感器 2（第 2 列气缸）信号过高"}
p0335: {en: "Fault in the circuit of crankshaft position sensor A", zh: "曲轴位置传感器 A 电路故障"}
p0336: {en: "The signal from crankshaft position sensor A is implausible", zh: "曲轴位置传感器 A 信号不合理"}
p0339: {en: "The signal from crankshaft position sensor A is intermittent", zh: "曲轴位置传感器 A 信号时断时续"}
p0340: {en: "Fault in the circuit of camshaft position sensor A (bank 1 or only sensor)", zh: "凸轮轴位置传感器 A（第 1 列气缸或唯一的传感器）电路故障"}
p0341: {en: "The signal from camshaft position sensor A (bank 1 or only sensor) is implausible", zh: "凸轮轴位置传感器 A（第 1 列气缸或唯一的传感器）信号不合理"}
p0342: {en: "The signal from camshaft position sensor A (bank 1 or only sensor) is too low", zh: "凸轮轴位置传感器 A（第 1 列气缸或唯一的传感器）信号过低"}
p0343: {en: "The signal from camshaft position sensor A (bank 1 or only sensor) is too high", zh: "凸轮轴位置传感器 A（第 1 列气缸或唯一的传感器）信号过高"}
p0345: {en: "Fault in the circuit of camshaft position sensor A (bank 2)", zh: "凸轮轴位置传感器 A（第 2 列气缸）电路故障"}
p0346: {en: "The signal from camshaft position sensor A (bank 2) is implausible", zh: "凸轮轴位置传感器 A（第 2 列气缸）信号不合理"}
p0351: {en: "Fault in the circuit of ignition coil A (number 1)", zh: "点火线圈 A（1 号）电路故障"}
p0352: {en: "Fault in the circuit of ignition coil B (number 2)", zh: "点火线圈 B（2 号）电路故障"}
p0353: {en: "Fault in the circuit of ignition coil C (number 3)", zh: "点火线圈 C（3 号）电路故障"}
p0354: {en: "Fault in the circuit of ignition coil D (number 4)", zh: "点火线圈 D（4 号）电路故障"}
p0355: {en: "Fault in the circuit of ignition coil E (number 5)", zh: "点火线圈 E（5 号）电路故障"}
p0356: {en: "Fault in the circuit of ignition coil F (number 6)", zh: "点火线圈 F（6 号）电路故障"}
p0357: {en: "Fault in the circuit of ignition coil G (number 7)", zh: "点火线圈 G（7 号）电路故障"}
p0358: {en: "Fault in the circuit of ignition coil H (number 8)", zh: "点火线圈 H（8 号）电路故障"}
p0365: {en: "Fault in the circuit of camshaft position sensor B (bank 1)", zh: "凸轮轴位置传感器 B（第 1 列气缸）电路故障"}
p0366: {en: "The signal from camshaft position sensor B (bank 1) is implausible", zh: "凸轮轴位置传感器 B（第 1 列气缸）信号不合理"}
p0380: {en: "Fault in glow plug or heater circuit A", zh: "预热塞或加热器电路 A 故障"}
p0390: {en: "Fault in the circuit of camshaft position sensor B (bank 2)", zh: "凸轮轴位置传感器 B（第 2 列气缸）电路故障"}
p0400: {en: "The exhaust gas recirculation (EGR) flow is not as expected", zh: "废气再循环（EGR）流量异常"}
p0401: {en: "The exhaust gas recirculation (EGR) flow is too low", zh: "废气再循环（EGR）流量不足"}
p0402: {en: "The exhaust gas recirculation (EGR) flow is too high", zh: "废气再循环（EGR）流量过大"}
p0403: {en: "Fault in the exhaust gas recirculation (EGR) control circuit", zh: "废气再循环（EGR）控制电路故障"}
p0404: {en: "The exhaust gas recirculation (EGR) control is not working as expected", zh: "废气再循环（EGR）控制工作不正常"}
p0405: {en: "The signal from exhaust gas recirculation (EGR) sensor A is too low", zh: "废气再循环（EGR）传感器 A 信号过低"}
p0406: {en: "The signal from exhaust gas recirculation (EGR) sensor A is too high", zh: "废气再循环（EGR）传感器 A 信号过高"}
p0410: {en: "Fault in the secondary air system, which blows air into the exhaust", zh: "二次空气系统（向排气中补充空气）故障"}
p0411: {en: "The air flow in the secondary air system is incorrect", zh: "二次空气系统的空气流量不正确"}
p0412: {en: "Fault in the circuit of secondary air switching valve A", zh: "二次空气切换阀 A 电路故障"}
p0420: {en: "The catalytic converter on bank 1 is not cleaning the exhaust well enough", zh: "第 1 列气缸的催化转化器净化效率过低"}
p0421: {en: "The warm-up catalytic converter on bank 1 is not cleaning the exhaust well enough", zh: "第 1 列气缸的前级（暖机）催化转化器净化效率过低"}
p0430: {en: "The catalytic converter on bank 2 is not cleaning the exhaust well enough", zh: "第 2 列气缸的催化转化器净化效率过低"}
p0431: {en: "The warm-up catalytic converter on bank 2 is not cleaning the exhaust well enough", zh: "第 2 列气缸的前级（暖机）催化转化器净化效率过低"}
p0440: {en: "Fault in the fuel vapour (EVAP) system", zh: "燃油蒸气回收（EVAP）系统故障"}
p0441: {en: "The purge flow in the fuel vapour (EVAP) system is incorrect", zh: "燃油蒸气回收（EVAP）系统的脱附流量不正确"}
p0442: {en: "A small leak was detected in the fuel vapour (EVAP) system", zh: "检测到燃油蒸气回收（EVAP）系统有小泄漏"}
p0443: {en: "Fault in the circuit of the fuel vapour (EVAP) purge valve", zh: "燃油蒸气回收（EVAP）系统碳罐电磁阀电路故障"}
p0444: {en: "The circuit of the fuel vapour (EVAP) purge valve is open (broken)", zh: "燃油蒸气回收（EVAP）系统碳罐电磁阀电路断路"}
p0445: {en: "The circuit of the fuel vapour (EVAP) purge valve is shorted", zh: "燃油蒸气回收（EVAP）系统碳罐电磁阀电路短路"}
p0446: {en: "Fault in the vent control circuit of the fuel vapour (EVAP) system", zh: "燃油蒸气回收（EVAP）系统通风控制电路故障"}
p0449: {en: "Fault in the circuit of the fuel vapour (EVAP) vent valve", zh: "燃油蒸气回收（EVAP）系统通风阀电路故障"}
p0451: {en: "The signal from the fuel vapour (EVAP) pressure sensor is implausible", zh: "燃油蒸气回收（EVAP）系统压力传感器信号不合理"}
p0452: {en: "The signal from the fuel vapour (EVAP) pressure sensor is too low", zh: "燃油蒸气回收（EVAP）系统压力传感器信号过低"}
p0453: {en: "The signal from the fuel vapour (EVAP) pressure sensor is too high", zh: "燃油蒸气回收（EVAP）系统压力传感器信号过高"}
p0455: {en: "A large leak was detected in the fuel vapour (EVAP) system", zh: "检测到燃油蒸气回收（EVAP）系统有大泄漏"}
p0456: {en: "A very small leak was detected in the fuel vapour (EVAP) system", zh: "检测到燃油蒸气回收（EVAP）系统有微小泄漏"}
p0457: {en: "A fuel vapour (EVAP) leak was detected, of the loose or missing fuel cap type", zh: "检测到燃油蒸气回收（EVAP）系统泄漏（油箱盖松动或缺失类型）"}
p0460: {en: "Fault in the circuit of the fuel level sensor", zh: "燃油油位传感器电路故障"}
p0461: {en: "The signal from the fuel level sensor is implausible", zh: "燃油油位传感器信号不合理"}
p0462: {en: "The signal from the fuel level sensor is too low", zh: "燃油油位传感器信号过低"}
p0463: {en: "The signal from the fuel level sensor is too high", zh: "燃油油位传感器信号过高"}
p0480: {en: "Fault in the control circuit of cooling fan 1", zh: "冷却风扇 1 控制电路故障"}
p0481: {en: "Fault in the control circuit of cooling fan 2", zh: "冷却风扇 2 控制电路故障"}
p0491: {en: "The secondary air flow is too low on bank 1", zh: "第 1 列气缸的二次空气流量不足"}
p0492: {en: "The secondary air flow is too low on bank 2", zh: "第 2 列气缸的二次空气流量不足"}
p0496: {en: "The fuel vapour (EVAP) purge flow is too high", zh: "燃油蒸气回收（EVAP）系统的脱附流量过大"}
p0500: {en: "Fault in the vehicle speed sensor or its signal", zh: "车速传感器或其信号故障"}
p0501: {en: "The signal from the vehicle speed sensor is implausible", zh: "车速传感器信号不合理"}
p0502: {en: "The signal from the vehicle speed sensor is too low", zh: "车速传感器信号过低"}
p0504: {en: "The two brake switch signals (A and B) do not agree", zh: "制动开关的两路信号（A 和 B）不一致"}
p0505: {en: "Fault in the idle control system", zh: "怠速控制系统故障"}
p0506: {en: "The idle speed is lower than expected", zh: "怠速转速低于预期"}
p0507: {en: "The idle speed is higher than expected", zh: "怠速转速高于预期"}
p0520: {en: "Fault in the circuit of the engine oil pressure sensor or switch", zh: "机油压力传感器或开关电路故障"}
p0521: {en: "The signal from the engine oil pressure sensor or switch is implausible", zh: "机油压力传感器或开关信号不合理"}
p0522: {en: "The signal from the engine oil pressure sensor or switch is too low", zh: "机油压力传感器或开关信号过低"}
p0523: {en: "The signal from the engine oil pressure sensor or switch is too high", zh: "机油压力传感器或开关信号过高"}
p0524: {en: "The engine oil pressure is too low", zh: "发动机机油压力过低"}
p0560: {en: "The voltage of the car's electrical system is abnormal", zh: "车辆电气系统电压异常"}
p0562: {en: "The voltage of the car's electrical system is too low", zh: "车辆电气系统电压过低"}
p0563: {en: "The voltage of the car's electrical system is too high", zh: "车辆电气系统电压过高"}
p0571: {en: "Fault in the circuit of brake switch A", zh: "制动开关 A 电路故障"}
p0597: {en: "The thermostat heater control circuit has a fault or is open", zh: "节温器加热器控制电路故障或断路"}
p0600: {en: "Fault in a control module's serial communication link", zh: "控制模块串行通信线路故障"}
p0601: {en: "A control module's memory failed its checksum test", zh: "控制模块内部存储器校验出错"}
p0602: {en: "A control module has a programming error", zh: "控制模块编程错误"}
p0603: {en: "Error in a control module's keep-alive memory, which holds learned settings", zh: "控制模块的保持存储器（保存学习值）出错"}
p0604: {en: "Error in a control module's working memory (RAM)", zh: "控制模块的运行内存（RAM）出错"}
p0605: {en: "Error in a control module's read-only memory (ROM)", zh: "控制模块的只读存储器（ROM）出错"}
p0606: {en: "Fault in the processor of the engine or powertrain control module", zh: "发动机或动力总成控制模块的处理器故障"}
p0607: {en: "A control module is not working as expected", zh: "控制模块工作不正常"}
p0620: {en: "Fault in the alternator control circuit", zh: "发电机控制电路故障"}
p0641: {en: "Sensor reference voltage circuit A has a fault or is open", zh: "传感器参考电压电路 A 故障或断路"}
p0651: {en: "Sensor reference voltage circuit B has a fault or is open", zh: "传感器参考电压电路 B 故障或断路"}
p0670: {en: "Fault in the circuit of the glow plug control module", zh: "预热塞控制模块电路故障"}
p0671: {en: "Fault in the circuit of the glow plug for cylinder 1", zh: "第 1 缸预热塞电路故障"}
p0672: {en: "Fault in the circuit of the glow plug for cylinder 2", zh: "第 2 缸预热塞电路故障"}
p0673: {en: "Fault in the circuit of the glow plug for cylinder 3", zh: "第 3 缸预热塞电路故障"}
p0674: {en: "Fault in the circuit of the glow plug for cylinder 4", zh: "第 4 缸预热塞电路故障"}
p0675: {en: "Fault in the circuit of the glow plug for cylinder 5", zh: "第 5 缸预热塞电路故障"}
p0676: {en: "Fault in the circuit of the glow plug for cylinder 6", zh: "第 6 缸预热塞电路故障"}
p0677: {en: "Fault in the circuit of the glow plug for cylinder 7", zh: "第 7 缸预热塞电路故障"}
p0678: {en: "Fault in the circuit of the glow plug for cylinder 8", zh: "第 8 缸预热塞电路故障"}
p0700: {en: "The transmission control system has reported a fault", zh: "变速箱控制系统报告了故障"}
p0705: {en: "Fault in the circuit of the transmission range (gear selector) sensor", zh: "变速箱挡位传感器电路故障"}
p0706: {en: "The signal from the transmission range (gear selector) sensor is implausible", zh: "变速箱挡位传感器信号不合理"}
p0711: {en: "The signal from the transmission fluid temperature sensor is implausible", zh: "变速箱油温传感器信号不合理"}
p0712: {en: "The signal voltage from the transmission fluid temperature sensor is too low", zh: "变速箱油温传感器信号电压过低"}
p0713: {en: "The signal voltage from the transmission fluid temperature sensor is too high", zh: "变速箱油温传感器信号电压过高"}
p0715: {en: "Fault in the circuit of the transmission input speed sensor", zh: "变速箱输入轴转速传感器电路故障"}
p0716: {en: "The signal from the transmission input speed sensor is implausible", zh: "变速箱输入轴转速传感器信号不合理"}
p0717: {en: "No signal from the transmission input speed sensor", zh: "变速箱输入轴转速传感器无信号"}
p0720: {en: "Fault in the circuit of the transmission output speed sensor", zh: "变速箱输出轴转速传感器电路故障"}
p0722: {en: "No signal from the transmission output speed sensor", zh: "变速箱输出轴转速传感器无信号"}
p0730: {en: "The transmission gear ratio is incorrect", zh: "变速箱传动比不正确"}
p0731: {en: "The transmission gear ratio is incorrect in gear 1", zh: "变速箱 1 挡传动比不正确"}
p0732: {en: "The transmission gear ratio is incorrect in gear 2", zh: "变速箱 2 挡传动比不正确"}
p0733: {en: "The transmission gear ratio is incorrect in gear 3", zh: "变速箱 3 挡传动比不正确"}
p0734: {en: "The transmission gear ratio is incorrect in gear 4", zh: "变速箱 4 挡传动比不正确"}
p0735: {en: "The transmission gear ratio is incorrect in gear 5", zh: "变速箱 5 挡传动比不正确"}
p0740: {en: "Fault in the circuit of the torque converter lock-up clutch", zh: "液力变矩器锁止离合器电路故障"}
p0741: {en: "The torque converter lock-up clutch is not working properly or is stuck off", zh: "液力变矩器锁止离合器工作不正常或卡在分离状态"}
p0746: {en: "Transmission pressure control solenoid A is not working properly or is stuck off", zh: "变速箱压力控制电磁阀 A 工作不正常或卡在关闭状态"}
p0750: {en: "Fault in transmission shift solenoid A", zh: "变速箱换挡电磁阀 A 故障"}
p0751: {en: "Transmission shift solenoid A is not working properly or is stuck off", zh: "变速箱换挡电磁阀 A 工作不正常或卡在关闭状态"}
p0753: {en: "Electrical fault in transmission shift solenoid A", zh: "变速箱换挡电磁阀 A 电气故障"}
p0755: {en: "Fault in transmission shift solenoid B", zh: "变速箱换挡电磁阀 B 故障"}
p0756: {en: "Transmission shift solenoid B is not working properly or is stuck off", zh: "变速箱换挡电磁阀 B 工作不正常或卡在关闭状态"}
p0758: {en: "Electrical fault in transmission shift solenoid B", zh: "变速箱换挡电磁阀 B 电气故障"}
p0a0f: {en: "The engine failed to start when the hybrid system called for it", zh: "混合动力系统请求起动时，发动机未能起动"}
p0a7f: {en: "The hybrid battery pack has deteriorated", zh: "混合动力电池组性能衰退"}
p0a80: {en: "The hybrid battery pack is reported as due for replacement", zh: "系统判定混合动力电池组已达到更换条件"}
p0a93: {en: "The inverter cooling system is not working as expected", zh: "逆变器冷却系统工作不正常"}
p0aa6: {en: "The hybrid high-voltage system is not properly insulated from the car body", zh: "混合动力高压系统与车身之间绝缘不良"}
p2002: {en: "The diesel particulate filter (DPF) on bank 1 is not filtering well enough", zh: "第 1 列气缸的柴油颗粒捕集器（DPF）效率过低"}
p2004: {en: "The intake manifold flap control on bank 1 is stuck open", zh: "第 1 列气缸的进气歧管翻板控制机构卡在打开位置"}
p2006: {en: "The intake manifold flap control on bank 1 is stuck closed", zh: "第 1 列气缸的进气歧管翻板控制机构卡在关闭位置"}
p2015: {en: "The signal from the intake manifold flap position sensor on bank 1 is implausible", zh: "第 1 列气缸的进气歧管翻板位置传感器信号不合理"}
p2096: {en: "The fuel trim measured after the catalytic converter is too lean on bank 1", zh: "第 1 列气缸催化转化器后的燃油修正显示过稀"}
p2097: {en: "The fuel trim measured after the catalytic converter is too rich on bank 1", zh: "第 1 列气缸催化转化器后的燃油修正显示过浓"}
p2098: {en: "The fuel trim measured after the catalytic converter is too lean on bank 2", zh: "第 2 列气缸催化转化器后的燃油修正显示过稀"}
p2099: {en: "The fuel trim measured after the catalytic converter is too rich on bank 2", zh: "第 2 列气缸催化转化器后的燃油修正显示过浓"}
p2101: {en: "The throttle motor control circuit is not working as expected", zh: "节气门电机控制电路工作不正常"}
p2106: {en: "The electronic throttle system has been forced to limit engine power", zh: "电子节气门系统已强制限制发动机功率"}
p2111: {en: "The electronic throttle is stuck open", zh: "电子节气门卡在打开位置"}
p2112: {en: "The electronic throttle is stuck closed", zh: "电子节气门卡在关闭位置"}
p2119: {en: "The electronic throttle body is not working as expected", zh: "电子节气门体工作不正常"}
p2122: {en: "The signal from throttle or pedal position sensor D is too low", zh: "节气门或油门踏板位置传感器 D 信号过低"}
p2123: {en: "The signal from throttle or pedal position sensor D is too high", zh: "节气门或油门踏板位置传感器 D 信号过高"}
p2127: {en: "The signal from throttle or pedal position sensor E is too low", zh: "节气门或油门踏板位置传感器 E 信号过低"}
p2128: {en: "The signal from throttle or pedal position sensor E is too high", zh: "节气门或油门踏板位置传感器 E 信号过高"}
p2135: {en: "The signals from throttle or pedal position sensors A and B do not agree", zh: "节气门或油门踏板位置传感器 A 与 B 的信号不一致"}
p2138: {en: "The signals from throttle or pedal position sensors D and E do not agree", zh: "节气门或油门踏板位置传感器 D 与 E 的信号不一致"}
p2177: {en: "The mixture is too lean above idle on bank 1", zh: "第 1 列气缸非怠速时混合气过稀"}
p2178: {en: "The mixture is too rich above idle on bank 1", zh: "第 1 列气缸非怠速时混合气过浓"}
p2181: {en: "The engine cooling system is not working as expected", zh: "发动机冷却系统工作不正常"}
p2187: {en: "The mixture is too lean at idle on bank 1", zh: "第 1 列气缸怠速时混合气过稀"}
p2188: {en: "The mixture is too rich at idle on bank 1", zh: "第 1 列气缸怠速时混合气过浓"}
p2189: {en: "The mixture is too lean at idle on bank 2", zh: "第 2 列气缸怠速时混合气过稀"}
p2190: {en: "The mixture is too rich at idle on bank 2", zh: "第 2 列气缸怠速时混合气过浓"}
p2195: {en: "The oxygen sensor signal is biased or stuck lean (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）信号偏向或停留在稀的状态"}
p2196: {en: "The oxygen sensor signal is biased or stuck rich (bank 1, sensor 1)", zh: "氧传感器（第 1 列气缸，传感器 1）信号偏向或停留在浓的状态"}
p2197: {en: "The oxygen sensor signal is biased or stuck lean (bank 2, sensor 1)", zh: "氧传感器（第 2 列气缸，传感器 1）信号偏向或停留在稀的状态"}
p2198: {en: "The oxygen sensor signal is biased or stuck rich (bank 2, sensor 1)", zh: "氧传感器（第 2 列气缸，传感器 1）信号偏向或停留在浓的状态"}
p2263: {en: "The turbocharger or supercharger boost system is not working as expected", zh: "涡轮或机械增压系统工作不正常"}
p2270: {en: "The oxygen sensor signal is biased or stuck lean (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）信号偏向或停留在稀的状态"}
p2271: {en: "The oxygen sensor signal is biased or stuck rich (bank 1, sensor 2)", zh: "氧传感器（第 1 列气缸，传感器 2）信号偏向或停留在浓的状态"}
p2272: {en: "The oxygen sensor signal is biased or stuck lean (bank 2, sensor 2)", zh: "氧传感器（第 2 列气缸，传感器 2）信号偏向或停留在稀的状态"}
p2273: {en: "The oxygen sensor signal is biased or stuck rich (bank 2, sensor 2)", zh: "氧传感器（第 2 列气缸，传感器 2）信号偏向或停留在浓的状态"}
p2279: {en: "A leak was detected in the air intake system", zh: "检测到进气系统漏气"}
p242f: {en: "The diesel particulate filter (DPF) is restricted by built-up ash", zh: "柴油颗粒捕集器（DPF）灰分堆积堵塞"}
p2440: {en: "The secondary air switching valve on bank 1 is stuck open", zh: "第 1 列气缸的二次空气切换阀卡在打开位置"}
p2452: {en: "Fault in the circuit of diesel particulate filter (DPF) pressure sensor A", zh: "柴油颗粒捕集器（DPF）压力传感器 A 电路故障"}
p2453: {en: "The signal from diesel particulate filter (DPF) pressure sensor A is implausible", zh: "柴油颗粒捕集器（DPF）压力传感器 A 信号不合理"}
p2459: {en: "The diesel particulate filter (DPF) self-cleans at an abnormal frequency", zh: "柴油颗粒捕集器（DPF）再生（自清洁）频率异常"}
p2463: {en: "The diesel particulate filter (DPF) is restricted by built-up soot", zh: "柴油颗粒捕集器（DPF）碳烟堆积堵塞"}
p2610: {en: "The engine control module's engine-off timer is not working as expected", zh: "发动机控制模块内部的熄火计时器工作不正常"}
u0001: {en: "Fault on the high-speed CAN network that links the control modules", zh: "连接各控制模块的高速 CAN 通信网络故障"}
u0073: {en: "A communication network between control modules has gone offline (bus off)", zh: "控制模块通信总线已关闭（离线）"}
u0100: {en: "Communication with the engine or powertrain control module was lost", zh: "与发动机或动力总成控制模块失去通信"}
u0101: {en: "Communication with the transmission control module was lost", zh: "与变速箱控制模块失去通信"}
u0121: {en: "Communication with the anti-lock brake (ABS) control module was lost", zh: "与防抱死制动（ABS）控制模块失去通信"}
u0122: {en: "Communication with the vehicle dynamics (stability) control module was lost", zh: "与车辆动态（车身稳定）控制模块失去通信"}
u0126: {en: "Communication with the steering angle sensor module was lost", zh: "与转向角传感器模块失去通信"}
u0131: {en: "Communication with the power steering control module was lost", zh: "与助力转向控制模块失去通信"}
u0140: {en: "Communication with the body control module was lost", zh: "与车身控制模块失去通信"}
u0151: {en: "Communication with the airbag and restraints control module was lost", zh: "与安全气囊及约束系统控制模块失去通信"}
u0155: {en: "Communication with the instrument cluster was lost", zh: "与组合仪表失去通信"}
u0164: {en: "Communication with the heating and air conditioning control module was lost", zh: "与暖风空调控制模块失去通信"}
u0293: {en: "Communication with the hybrid powertrain control module was lost", zh: "与混合动力控制模块失去通信"}
u0401: {en: "Invalid data was received from the engine or powertrain control module", zh: "收到来自发动机或动力总成控制模块的无效数据"}
u0402: {en: "Invalid data was received from the transmission control module", zh: "收到来自变速箱控制模块的无效数据"}
u0415: {en: "Invalid data was received from the anti-lock brake (ABS) control module", zh: "收到来自防抱死制动（ABS）控制模块的无效数据"}
