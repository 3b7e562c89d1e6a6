"""Takes the pictures in docs/images. From tests/, run: python -m addin.screenshots"""

import base64
import tempfile
from pathlib import Path

from lexicons import small_index
from playwright.sync_api import expect

from addin import documents as d
from addin.driving import Pane, WebPage
from addin.running import chromium, serving

IMAGES = Path(__file__).parents[2] / "docs/images"
SHARP = {"device_scale_factor": 2}
FRAME = """<!doctype html><style>
    body { display: flex; gap: 20px; width: max-content; margin: 0; padding: 20px; background: #eef1f5 }
    img { width: 320px; border-radius: 8px; box-shadow: 0 1px 6px #0003 }
</style>"""

CHINESE = [
    *d.CHINESE[:2],
    "第 2 页 共 9 页",
    d.CHINESE[2],
    "镇上没有人记得图书馆曾经关闭过一个星期以上，所以门上的那张告示让每一个前往市场",
    "或者山脚下车站的行人都感到不安，他们停下脚步，把那几行字读了又读。",
    "秋收结束以后，农民们把粮食运到磨坊，在院子里一边等着过秤，一边谈论城里的价格和",
    "明年春天的天气。",
    "委员们随后讨论了图书馆的屋顶，它从去年秋天起就一直漏雨，已经损坏了阅览室里的许",
    "多书籍和地图。",
]
JAPANESE = [
    *d.JAPANESE[:2],
    "- 2 -",
    d.JAPANESE[2],
    "図書館が一週間以上も閉まっていたことなど町の誰も覚えていなかったので、扉に貼られ",
    "た知らせは、市場や丘のふもとの駅へ向かう人たちをたいそう驚かせた。",
    "収穫が終わると農家の人々は穀物を水車小屋まで運び、計量を待つあいだ、町での値段や",
    "春の天気について語り合った。",
    "続いて委員たちは図書館の屋根について話し合った。去年の秋から雨漏りが続き、閲覧",
    "室の本や地図が傷んでいるという。",
]
ENGLISH = d.document(
    d.lines(["Minutes of the spring meeting"]),
    d.lines([*d.HYPHENATED[:2], "Page 2 of 9", *d.HYPHENATED[2:]]),
    d.broken(d.RIVER),
    d.lines(["The members then turned to the library, whose roof had leaked."]),
    d.broken(d.LIBRARY),
    d.broken(d.HARVEST),
)
SENTENCES = ["She is |careful with money|.", "他这样做是|多余的|。", "They were |happy|."]


def side_by_side(browser, panes, path):
    pictures = (base64.b64encode(pane.page.screenshot()).decode() for pane in panes)
    page = browser.new_page(**SHARP)
    page.set_content(FRAME + "".join(f'<img src="data:image/png;base64,{picture}">' for picture in pictures))
    page.locator("body").screenshot(path=path)


def reviewing(pane):
    pane.check().rows.nth(1).get_by_role("button").click()
    pane.page.mouse.move(0, 0)
    return pane


def finding(browser, server, sentence, word):
    """What stands between the bars is selected."""
    before, selected, after = sentence.split("|")
    docx = d.document(d.lines([before + selected + after]))
    pane = Pane(browser, server, docx, word, viewport={"width": 320, "height": 370}, **SHARP)
    pane.word("selectAfter", before, selected)
    pane.find_word().page.mouse.move(0, 0)
    return pane


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "data"), "--http", "--lexicon", str(small_index())) as server,
        chromium() as browser,
    ):
        languages = [
            (ENGLISH, {}),
            (d.document(d.lines(CHINESE)), {"language": "zh-CN"}),
            (d.document(d.lines(JAPANESE)), {"language": "ja-JP", "background": "#262626"}),
        ]
        panes = [reviewing(Pane(browser, server, docx, word, **SHARP)) for docx, word in languages]
        side_by_side(browser, panes, IMAGES / "pane.png")
        panes = [finding(browser, server, text, word) for text, (_, word) in zip(SENTENCES, languages, strict=True)]
        panes[-1].rows.first.click()
        side_by_side(browser, [pane.settled() for pane in panes], IMAGES / "better-word.png")
        page = WebPage(browser, server, **SHARP).choose({"Minutes.docx": ENGLISH, "会议纪要.docx": languages[1][0]})
        expect(page.page.locator(".count")).to_have_count(2)
        page.page.screenshot(path=IMAGES / "page.png")


if __name__ == "__main__":
    main()
