"""The shipped model on short texts. In each, ⏎ is a wrong break, and ␣ the space that must replace it."""

import re

import pytest
from documents import CHINESE, ENGLISH, JAPANESE, docx, paragraph, paragraphs, run

import linemend
from linemend.document.suggestions import DOUBTS, REASONS


def mended(text, **options):
    return linemend.analyse(text.encode(), "a.txt", linemend.Options(**options)).render().decode()


PASSAGES = {
    "hyphenation": """The allotment holders met on Tuesday to discuss the pro‐⏎
posed increase in rents, which several of them consid‐⏎
ered unreasonable while the water supply remained so un‐⏎
reliable during the summer.""",
    "compounds": """Most of the cottages on the lane were built by a self-⏎
taught mason whose work is still admired, and their old-⏎
fashioned chimneys give the street an air of the mid-⏎
Victorian period that visitors find charming.""",
    "a suspended hyphen": """The archive holds a large collection of letters from the pre-␣⏎
and post-war years, most of which have never been catalogued␣⏎
or even unpacked from their original boxes.""",
    "addresses": """Minutes of every meeting are published at https://example.org/⏎
council/minutes within a fortnight, and the accounts for the␣⏎
last ten years can be downloaded from https://files.example.⏎
org/accounts by anyone who cares to check them.""",
    "abbreviations": """The second kiln, which is drawn to a larger scale in Fig.␣⏎
7, was excavated in the following season by a team under Dr.␣⏎
Lindqvist, who found the floor almost intact (compare e.g.␣⏎
Plate 4 in the earlier report).""",
    "list items": """To prepare the hall for the concert:
- Stack the folding tables against the wall and cover them␣⏎
with the green cloth
- Set out eighty chairs
- Check that both fire doors open easily and that nothing has␣⏎
been left in the passage""",
    "references": """Further reading
Harlow, T., & Finch, R. (2011). Hedgerows as corridors for small␣⏎
mammals. Rural Ecology Letters, 14(2), 88–102.
Marsden, E. (2003). Laying and coppicing: A practical guide for␣⏎
landowners. Fieldgate Press.""",
    "dialogue": """REPORTER: When did you first notice that the river had begun to␣⏎
change its course below the old mill?
MILLER: It must have been the spring after the great flood, when␣⏎
the wheel stopped turning for a whole week.
REPORTER: And what did you do?""",
    "code": """def average(readings):
    if not readings:
        return None
    total = sum(reading.value for reading in readings)
    return total / len(readings)""",
    "a form": """Applicant: The rowing club
Purpose: Annual regatta
Date: Second Saturday in July
Expected visitors: About four hundred
Contact: The club secretary""",
    "a postal address": """The Secretary
Valley Beekeepers' Association
14 Orchard Row
Upper Millbrook
North County""",
    "a contents page": """Contents
1 Choosing a site . . . . . . . . . . . . . . . . . . 3
2 Preparing the ground for planting . . . . . . . . . 11
3 Pruning in the first three years . . . . . . . . . 24
4 Pests and diseases . . . . . . . . . . . . . . . . 40""",
    "English verse": """The tide goes out across the sand
And leaves the boats to lean and dry,
The gulls come walking up the strand
Beneath a low and level sky.""",
    "a drop cap": """T⏎
he lighthouse was built on the orders of a merchant who had␣⏎
lost three ships on the reef in as many years and was determined␣⏎
not to lose a fourth.""",
    "a dash and a ligature": """The committee had expected about a dozen entries at most—⏎
the prize was hardly generous—but in the end there were suf‐⏎
ficient to ﬁll the hall, and the judges needed two days to ﬁnish␣⏎
their work.""",
    "Chinese paragraphs": """茶园的土壤以微酸性为好，排水一定要通畅，否则⏎
根系很容易腐烂，来年的产量也会明显下降。坡地⏎
最好修成梯田。
采茶的时间同样有讲究。清明前的嫩芽数量最少，⏎
价格也最高，茶农往往天不亮就要上山。""",
    "Traditional Chinese": """這條老街在清代曾經是全島最熱鬧的市集，商船從⏎
對岸運來布匹和藥材，再把稻米與蔗糖運回去。港⏎
口淤積之後，街上的店家才逐漸搬走。""",
    "punctuation that starts a line": """　　母亲把信读了两遍，才慢慢地说：“他总算肯回来了⏎
。”说完便起身去厨房生火，一整个下午都没有再开口⏎
，只是不时走到门口，朝着村外的那条小路望上一会儿⏎
。天快黑的时候，路上终于有了人影。""",
    "a number cut at its point": """今年上半年全市公共交通日均客运量已经达到了86.⏎
4万人次，其中地铁所占的比例接近一半。新开通的三⏎
条线路运行平稳，准点率比去年同期提高了将近2.⏎
5%，乘客的满意程度也有了明显的改善。""",
    "a line that starts like a heading": """　　这本笔记是外婆留下来的，里面记着她一生中⏎
第二次出远门的经过。前面写的都是琐事，直到⏎
第五章才说起她在渡口遇见外公的那个下午，字迹⏎
也比别处工整得多。""",
    "Chinese verse": """江边即事
晚风吹雨过平沙
两岸青山一径斜
渔父不知天色暮
犹将短笛对芦花""",
    "a quiz": """5. 把一块冰放在温暖的房间里，过一段时间以后它会变⏎
成水，关于这个过程，下列说法正确的是（　）
A. 这个过程叫做凝固
B. 冰在变成水的过程中需要不断地从周围的空气里吸收⏎
热量
C. 水的质量比冰小""",
    "rows of results": """本次书法比赛获奖名单如下：
一等奖，城关小学五年级，作品为楷书条幅
二等奖，河西中学初二年级，作品为行书对联
三等奖，老年大学书法班，作品为隶书横幅
优秀奖，青少年宫周末班""",
    "a formula": """设计蓄水箱之前，先要估计能够收集到多少雨水。屋面⏎
每小时收集的雨水量与屋面的面积、材料以及降雨强度⏎
有关，可按下式计算：
V = c × S × h
式中：V——收集的雨水量，单位为升；
S——屋面面积，单位为平方米；
h——降雨量，单位为毫米。""",
    "Japanese full lines that end a sentence": """　梅干しを漬けるときは、よく熟した実を選ぶこと⏎
が大切である。青い実では皮が硬くなってしまう。⏎
また、塩が少なすぎると、かびが生えやすくなる。⏎
重石は実の二倍ほどがよい。
　土用の晴れた日を待って、三日ほど天日に干せば⏎
出来上がりである。""",
    "Japanese headings": """■道具の手入れ
剪定ばさみは、使ったあとに樹液をよく拭き取り、薄⏎
く油を塗ってからしまいます。刃が欠けたときは、早⏎
めに研ぎに出してください。
■枝の処分
切った枝は短く束ねて、決められた曜日の朝に集積所⏎
へ出します。""",
    "a list after a comma": """図書室を利用するみなさんに守ってほしいことを、こ⏎
こでもう一度まとめておくと、
１、飲み物を持ち込まないこと
２、読み終えた本は自分で棚に戻さず、入口の返却台⏎
に置くこと
３、静かに過ごすこと""",
    "Latin words in Japanese": """申し込みの際には、次の書類を窓口に提出してください。
・勤務先が発行した在職証明書（Certificate of␣⏎
Employment）を一通
・撮影したデータは、写真の枚数が多い場合でも、必ず⏎
PDFにまとめてからUSBメモリに保存したもの""",
    "a document that spaces its Latin words": """我们先用 Python 读取全部 CSV 文件，再把结果写入␣⏎
SQLite 数据库，这样在 Linux 和 Windows 上都可以直⏎
接查询，不需要另外安装服务器。""",
    "radicals and vertical punctuation": """这座⼩城三⾯环⼭︐⼀条⼤河从城⻄缓缓流过︐两岸居⏎
⺠世代以捕⻥和种稻为⽣︒每到秋天︐码头上就停满了⏎
运粮的⽊船︒""",
}


@pytest.mark.parametrize("marked", PASSAGES.values(), ids=PASSAGES)
def test_a_passage_comes_out_exactly(marked):
    broken = marked.replace("‐⏎", "-").replace("␣", "").replace("⏎", "")
    assert mended(broken) == re.sub("‐?⏎\n", "", marked).replace("␣", " ")


@pytest.mark.parametrize("marked", PASSAGES.values(), ids=PASSAGES)
def test_the_same_passage_is_left_alone_once_it_is_sound(marked):
    sound = re.sub("‐?⏎\n", "", marked).replace("␣", " ")
    assert mended(sound) == sound


@pytest.mark.parametrize("hyphen", ["\u00ad", " -"])
def test_a_soft_or_detached_hyphen_is_dropped(hyphen):
    lines = [ENGLISH[0], ENGLISH[1].replace("reluctant to", f"reluc{hyphen}"), "tant to " + ENGLISH[2], ENGLISH[3]]
    assert mended("\n".join(lines)) == " ".join(ENGLISH)


def test_the_documents_own_spelling_decides_a_hyphen():
    text = (
        "Our {0} has forty members, and each of them may borrow tools from the co-\n"
        "operative for up to a week without paying anything beyond the annual fee."
    )
    for spelling in ("co-operative", "cooperative"):
        assert mended(text.format(spelling)).count(spelling) == 2


def test_languages_may_be_mixed_in_one_document():
    assert mended("\n".join(CHINESE + ENGLISH + JAPANESE)).split("\n") == [
        "".join(CHINESE),
        " ".join(ENGLISH),
        "".join(JAPANESE),
    ]


def test_every_suggestion_has_a_place_a_reason_and_a_confidence():
    suggestions = linemend.analyse(docx(paragraphs(CHINESE + ENGLISH))).suggestions
    assert [each.place for each in suggestions[:2]] == [("body", 0, len(CHINESE[0])), ("body", 1, len(CHINESE[1]))]
    for each in suggestions:
        assert 0.55 <= each.confidence <= 1
        assert each.reasons and set(each.reasons) <= set(REASONS) and set(each.doubts) <= set(DOUBTS)
        assert REASONS[each.reasons[0]] in each.reason.lower()


def test_a_rule_that_was_outweighed_is_named():
    body = (
        paragraphs(ENGLISH[:2])
        + paragraph(run("pay", '<w:color w:val="0000FF"/>') + run(ENGLISH[2][3:]))
        + paragraph(ENGLISH[3])
    )
    middle = linemend.analyse(docx(body)).suggestions[1]
    assert middle.sure
    assert middle.reason.endswith("although the colour changes.")


def test_below_the_threshold_a_suggestion_is_offered_but_not_applied():
    repair = linemend.analyse(original := "\n".join(ENGLISH).encode(), options=linemend.Options(threshold=1))
    doubtful = [each.id for each in repair.suggestions if each.confidence < 1]
    assert doubtful and not any(repair.suggestions[each].sure for each in doubtful)
    assert repair.render().count(b"\n") == len(doubtful)
    assert repair.render(only=[]) == original


@pytest.mark.parametrize(
    ("first", "second", "joins"),
    [
        (paragraph(ENGLISH[0]), paragraph(ENGLISH[1]), True),
        (paragraph(ENGLISH[0]), paragraph(run(ENGLISH[1], '<w:color w:val="FF0000"/>')), False),
        (paragraph(ENGLISH[0]), paragraph(run(ENGLISH[1], '<w:sz w:val="30"/>')), False),
        (paragraph(ENGLISH[0]), paragraph(run(ENGLISH[1], '<w:rFonts w:ascii="Arial"/>')), False),
        (paragraph("We need:"), paragraph("• flour"), True),
        (paragraph(ENGLISH[0] + "."), paragraph(ENGLISH[1]), False),
        (paragraph(ENGLISH[0]), paragraph("• " + ENGLISH[1]), False),
        (paragraph(ENGLISH[0]), paragraph("2. " + ENGLISH[1]), False),
        (paragraph(ENGLISH[0], '<w:jc w:val="center"/>'), paragraph(ENGLISH[1]), False),
        (paragraph("The old"), paragraph(ENGLISH[1]), False),
    ],
)
def test_the_cascade_tries_the_nine_rules_in_order_and_then_the_bilstm(first, second, joins):
    assert bool(linemend.analyse(docx(first + second), options=linemend.Options("cascade")).chosen()) == joins


def test_spaces_left_at_former_line_ends_go_and_deliberate_ones_stay():
    sound = [
        re.sub("⏎\n", "", PASSAGES[name]).replace("\n", "") for name in ("Chinese paragraphs", "Traditional Chinese")
    ] + ["".join(CHINESE)]
    deliberate = ["第一章 总 则", "出席人员：张 明 李 华 王 芳", "白日依山尽 黄河入海流"]
    spaced = [" ".join(re.findall(".{1,21}", text)) for text in sound]
    repair = linemend.analyse("\n".join(deliberate + spaced).encode())
    assert {each.kind for each in repair.chosen()} == {"space"}
    assert repair.render().decode().split("\n") == deliberate + sound


def test_progress_rises_to_one_and_may_stop_the_work():
    seen = []
    linemend.analyse(docx(paragraphs(ENGLISH)), progress=seen.append)
    assert seen == sorted(seen) and seen[-1] == 1
    with pytest.raises(ZeroDivisionError):
        linemend.analyse(docx(paragraphs(ENGLISH)), progress=lambda _: 1 / 0)


def test_a_folder_that_is_not_a_model_is_refused(tmp_path):
    with pytest.raises(linemend.UsageError, match="no whole model"):
        mended("text", model=tmp_path)
    (tmp_path / "model.json").write_text('{"format": 0}')
    with pytest.raises(linemend.UsageError, match="train it again"):
        mended("text", model=tmp_path)
