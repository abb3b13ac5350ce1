import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.parsing.reader import load_reader
from core.text.privacy import MASK, find_details, mask_personal_details
from core.text.privacy.context import FILE, PrivacyWords
from core.text.privacy.threads import mask_thread, mask_url, seal_thread
from core.threads import Reply, Thread

WORDS = load_reader().privacy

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
    "Pete is on «6175550188» after six",
    "the shop is «5551234567», ask for Ann",
    "I swapped the starter, got it from Joe «3105550162»",
    "«14155550199» gets you the owner",
    "Lee «07911123456» does mobile coding",
    "«020 7946 0958» is their workshop",
    "«0412 345 678» for the wreckers",
    "mail «anna.k at outlook.com» for photos",
    "«jim_b77 at yahoo.co.uk»",
    "«anna dot kay at gmail dot com»",
    "email me «tom at tomsgarage.net»",
    "«tom.baker at tomsgarage.net» has the file",
    "«tomb77@gmail» will do",
    "see «https://wa.me/447911123456».",
    "(«t.me/gearheads_uk»)",
    "«www.instagram.com/tom.tunes» has pics",
    "insta «@tom.tunes», thanks",
    "dm me «@tom_t»",
    "有问题加我 «xiaoli_auto»",
    "加我«xiaoli2020»详聊",
    "加Q«2837461»",
    "有需要的 «2837461905»",
    "车友交流«48273615»",
    "+«283746190» 进群",
    "出售轮毂«13922223333»",
    "出售副水壶«17137640999»",
    "找张师傅«18122223333»",
    "I did the clutch on «KLM-4821» last week",
    "my truck «klm 4821» got towed",
    "our van «yd68 kpx» too",
    "reg «yd68kpx»",
    "my car «482 KLM» was stolen",
    "Silver Golf «LB19 XKR» for sale",
    "«+49 30 901820»",
    "in 2019 «415-555-0134» 3 times",
    "«(415)555-0134»",
    "«0755 2888 6666»",
    "«1 3 8 1 2 3 4 5 6 7 8»",
    "«13812345678» «13912345678» «13712345678» «15012345678»",
    "微信 «1 八6  12345678»",
    "来«529173846»一起聊",
    "薇❤«xiuche2016»",
    "可以问«lao_ma_qixiu»",
    "add me on kakao «jin_b7»",
    "the Fiesta, «yd15 hnb», again",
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
    "replaced the water pump 11517586925 and thermostat 11537549476",
    "the fuel pump is 16117222391",
    "I used 17137639020 and the leak stopped",
    "17127531579 upper radiator hose",
    "injectors (13537585261) were the cause",
    "换了副水壶17137640515就好了",
    "节气门 13547556118 换了就好",
    "宝马原厂13627804742",
    "17 13 7 640 515 is the tank",
    "Toyota 4883006050 links",
    "sway bar link 4882047010, 4883047010",
    "ignition coil 9091902240",
    "点火线圈9091902240换了就好",
    "Hyundai 2630035505 filter",
    "part numbers are 2730126640 and 2730137410",
    "my EJ20 EGR was clogged",
    "FA20 WRX owners know",
    "EJ25 AOS kit",
    "the SR20 DET swap",
    "N54 HPFP, LS3 PCV, K24 VTC, VQ35 VVT",
    "FB25 TGV delete",
    "bought it at rockauto.com",
    "P0420 at obd-codes.com",
    "cheaper at autozone.com or amazon.com",
    "Motorcraft DPF-1234 or PCV-1009",
    "see TSB-0123 and T-SB-0094",
    "Moog RK-6201, DEA-2345 mount",
    "my car has 2000 miles",
    "my car 200 mph",
    "my car P0171 again",
    "https://www.ebay.com/itm/2345678901 has them",
    "https://forum.example/t/leak/4155550134",
    "the brake line 3an_fitting",
    "facebook marketplace had one",
    "on Facebook 2015 Civics go for less",
    "群里说EA888烧机油",
    "加下5w30机油",
    "加下shell的机油",
    "微信互联carplay不能用",
    "odometer 123456789 km",
    "IMG_2025020516.jpg",
    "pi is 3.1415926535",
    "the recall number is 2025550147",
    "engine was at 2000 3000 4000 rpm",
    "ring 0.010 0.020 0.030",
    "cell 2.1 2.1 2.1 2.0 2.1 2.1",
    "piston ring 1301122150",
    "the o-ring 11427788461 leaked",
    "contact kit 2822672010",
]


@pytest.mark.parametrize("marked", PERSONAL)
def test_a_detail_is_masked_and_its_sentence_stays(marked):
    assert mask_personal_details(re.sub("[«»]", "", marked), WORDS) == re.sub("«.*?»", MASK, marked)


@pytest.mark.parametrize("text", HARMLESS)
def test_codes_part_numbers_and_grades_stay(text):
    assert mask_personal_details(text, WORDS) == text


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
    assert mask_personal_details(text, WORDS) == "".join(prose + MASK for prose, _ in parts)


@given(st.lists(st.text(max_size=6) | DETAILS | st.sampled_from(["微信", "QQ", "vin ", " ", "-"]), max_size=8))
def test_a_text_changes_exactly_when_it_has_details(parts):
    text = "".join(parts)
    assert bool(find_details(text, WORDS)) == (mask_personal_details(text, WORDS) != text)


@pytest.mark.parametrize(
    ("title", "path", "masked"),
    [
        ("Stalls, text 617-555-0188", "/t/stalls-text-617-555-0188/617", "/t/stalls-text-x/617"),
        ("Stalls (617) 555-0188", "/threads/stalls-617-555-0188.5550/page-2", "/threads/stalls-x.5550/page-2"),
        ("Stalls 617.555.0188", "/showthread.php?88-Stalls-6175550188&p=3", "/showthread.php?88-Stalls-x&p=3"),
        ("Stalls, text 617 555 0188", "/comments/abcdef/stalls_text_617_555/", "/comments/abcdef/stalls_text_x/"),
        ("Stalls Ann.K@example.org", "/t/stalls-ann-k-at-example-org/9", "/t/stalls-x/9"),
        ("Stalls ann@example.org", "/9?title=Stalls+ann%40example.org", "/9?title=Stalls+x"),
        ("抖 京A12345", "/t/%E6%8A%96-%E4%BA%ACa12345/9", "/t/%E6%8A%96-x/9"),
        ("抖 京A12345", "/t/dou-jing-a12345/9", "/t/dou-jing-x/9"),
        ("抖１３９１２３４５６７８", "/t/抖１３９１２３４５６７８/9", "/t/抖x/9"),
        ("Stalls 617-555-0188", "/t/topic/617555", "/t/topic/617555"),
        ("Stalls", "/t/stalls/6175550188", "/t/stalls/6175550188"),
        ("Stalls 617-555-0188", "/topic/stalls-617-555-0188/", None),
    ],
)
def test_an_address_loses_its_titles_details_and_keeps_the_threads_number(title, path, masked):
    host = "https://forum2.example"
    assert mask_url(host + path, title, "abcdef", WORDS) == (masked and host + masked)


def test_an_operator_can_add_cue_words_and_countries(settings):
    texts = ["钉钉 wang2024", "Klaus 0151 23456789"]
    assert [mask_personal_details(text, load_reader(settings.home).privacy) for text in texts] == texts
    (settings.home / "importing").mkdir(parents=True)
    (settings.home / "importing/privacy.yml").write_text("chat: [钉钉]\nregions: [DE]", "utf-8")
    words = load_reader(settings.home).privacy
    assert [mask_personal_details(text, words) for text in texts] == ["钉钉 ***", "Klaus ***"]


@pytest.mark.parametrize(
    "edit",
    [
        {"title": "找13912345678"},
        {"body": "找13912345678"},
        {"car": "迈腾 13912345678"},
        {"replies": (Reply("换胶套"), Reply("找13912345678"))},
    ],
)
def test_a_seal_spares_only_the_very_thread_that_was_found_clean(edit):
    clean = Thread("1", "异响", body="过坎响", car="迈腾", replies=(Reply("换胶套"),))
    seal, edited = seal_thread(clean, mask_thread(clean, WORDS), WORDS), replace(clean, **edit)
    assert seal
    assert mask_thread(clean, WORDS, seal=seal) == mask_thread(clean, WORDS)
    assert "13912345678" not in repr(mask_thread(edited, WORDS, seal=seal))
    assert not seal_thread(edited, mask_thread(edited, WORDS), WORDS)


def test_a_new_cue_word_breaks_a_seal(tmp_path):
    thread = Thread("1", "Noise", body="zorple 6666888")
    seal = seal_thread(thread, mask_thread(thread, WORDS), WORDS)
    (tmp_path / FILE).parent.mkdir()
    (tmp_path / FILE).write_text("phone: [zorple]")
    assert seal
    assert mask_thread(thread, PrivacyWords(tmp_path, WORDS.lexicon), seal=seal).body == f"zorple {MASK}"
