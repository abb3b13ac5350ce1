import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.privacy import MASK, find_details, mask_personal_details

# Each detail stands between « and ».
PERSONAL = [
    "师傅电话«13912345678»，找他就行",
    "找老王«139 1234 5678»",
    "«139-1234-5678»三号线旁边",
    "«13912345678»一般白天都在",
    "打«１３９１２３４５６７８»",
    "«幺三九一二三四五六七八»找我",
    "«+86 139 1234 5678»",
    "店里«0571-88886666»",
    "店里«(010) 66668888»",
    "厂家«400-817-1888»",
    "电话：«66668888»",
    "«4008171888»转103",
    "卖3.2w«13912345678»",
    "«237800022»群",
    "能加微信吗？«wang_2011»",
    "微信 «139 12345 678»",
    "tel«13912345678»",
    "Ask Bob, «(415) 555-0134».",
    "Ask Bob at «415.555.0134»",
    "«1-800-555-0134» is the shop",
    "call me at «4155550134»",
    "text «555-0134» any time",
    "garage is «07700 900123»",
    "«+44 20 7946 0958»",
    "«06 12 34 56 78»",
    "mail «bob.smith+car@example.co.uk» please",
    "发到«123456@qq.com»吧",
    "«bob (at) example (dot) com»",
    "«bob at example dot com»",
    "加微信«laowang_88»",
    "微信号：«zhangsan»",
    "加我vx «zhangsan»",
    "VX:«abc12345»",
    "微信 «zhangsan» 找我",
    "«wxid_a1b2c3d4»",
    "my WeChat is «bob_cars»",
    "WeChat ID: «bobcars»",
    "QQ«123456789»",
    "扣扣：«87654321»",
    "车友群 «123456789» 欢迎",
    "本地的加个微«123456789»",
    "要配件的找我，保证正品«123456789»",
    "我的«京A12345»被追尾",
    "«粤B·D12345»",
    "«浙a 8f8k8»的车主",
    "«新A12345»",
    "车牌号«A12345»",
    "license plate «ABC-1234» was stolen",
    "my plate is «ABC 1234»",
    "a grey Civic, «7ABC123»",
    "the van «BD51 SMR» again",
    "车架号«LFV3A23C8J3012345»",
    "«1hgcm82633a004352» is mine",
    "VIN: «1HG CM826 33A 004352»",
    "车架号后六位«012345»",
    "身份证«11010519491231002X»",
]

HARMLESS = [
    "故障码P0300和P0171，还有U0121、01314、P001600",
    "用5W-30或者0W-20，VW50200 50500，75W-90",
    "零件号1K0411315R，5Q0 407 151 A，06H103495AH",
    "15400-PLM-A02, 90915-YZZE1, 17801-21050, 26300-35505, 9091510003",
    "Bosch 0280158117 or 0 280 158 117, Mercedes A 276 180 00 09",
    "part number 13537585261",
    "宝马零件号：13627804742",
    "轮胎225/45R17，胎压2.3 2.5 2.5 2.3",
    "2019-04-18 19:08:52 跑了123456公里，花了1500-2000元",
    "250Nm@1500-3500rpm, 150hp@5000.rpm",
    "奇瑞QQ 50000公里保养",
    "新GLC260和新A4L2019款比，贵20000",
    "XC60 AWD, HS60 AWD, CR-V 2015, EA888, DQ200, 2GR-FE, LZKAR6AP-11",
    "WeChat support is broken in this head unit",
    "the pressure plate 22300-P5M-005 and the skid plate are fine",
    "my registration is 2025 and the VIN sticker is gone",
    "I would call 3 or 4 shops, it has 150000 miles",
    "NO RECALL FOR THIS VIN. UPDATED 10/18/2007",
    "联系4S店，零件号1884611070",
    "有轻微 120000公里时的异响",
    "手机2019-04-18升级的",
    "一二三四缸都失火",
    "2.0TEA888和1.8TEA888，群里说是DQ200",
]


@pytest.mark.parametrize("marked", PERSONAL)
def test_a_detail_is_masked_and_its_sentence_stays(marked):
    before, detail, after = marked.replace("»", "«").split("«")
    assert find_details(before + detail + after)
    assert mask_personal_details(before + detail + after) == before + MASK + after


@pytest.mark.parametrize("text", HARMLESS)
def test_codes_part_numbers_and_grades_stay(text):
    assert mask_personal_details(text) == text
    assert not find_details(text)


DETAILS = st.one_of(
    st.from_regex(pattern, fullmatch=True)
    for pattern in (
        r"1[3-9][0-9](?:[0-9]{8}|[ -][0-9]{4}[ -][0-9]{4})",
        r"[2-9][0-9]{2}-[0-9]{3}-[0-9]{4}",
        r"[a-z][a-z0-9._]{0,12}@[a-z]{2,8}\.(com|cn|org)",
        r"[京沪粤川][A-H][0-9]{2}[A-H0-9]{3}",
        r"L[A-HJ-NP0-9]{10}[0-9]{6}",
    )
)
PROSE = st.text("换了正时链条，就好。！\n", min_size=1, max_size=8)


@given(st.lists(st.tuples(PROSE, DETAILS), min_size=1, max_size=4))
def test_every_detail_of_a_post_is_masked(parts):
    text = "".join(prose + detail for prose, detail in parts)
    assert mask_personal_details(text) == "".join(prose + MASK for prose, _ in parts)


@given(st.lists(st.text(max_size=6) | DETAILS | st.sampled_from(["微信", "QQ", "vin ", " ", "-"]), max_size=8))
def test_a_text_changes_exactly_when_it_has_details(parts):
    text = "".join(parts)
    assert bool(find_details(text)) == (mask_personal_details(text) != text)


def test_an_operator_can_add_cue_words(settings):
    assert not find_details("钉钉 wang2024")
    (settings.home / "importing").mkdir(parents=True)
    (settings.home / "importing/privacy.yml").write_text("chat: [钉钉]", "utf-8")
    check = "from core.text.privacy import find_details; print(bool(find_details('钉钉 wang2024')))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "True"
