"""Documents with a break at the end of every printed line, in three languages."""

import io
import random
import re
import textwrap

import pypdf
import pypdfium2
from documents import flattened, paragraphs, styled_parts, unzipped, zipped

SENTENCES = {
    "en": [
        "The harbour authority published its annual report on the condition of the northern breakwater last week.",
        "Engineers found that winter storms had loosened many of the granite blocks below the low water line.",
        "Repairs will begin in the spring and should be finished before the fishing fleet returns in autumn.",
        "Until then, vessels longer than forty metres must use the southern entrance during the hours of darkness.",
        "The cost is to be shared between the town council and the companies that operate the ferry service.",
        "Residents who wish to comment on the plans may read them at the library until the end of the month.",
    ],
    "zh": [
        "港务局上周公布了关于北防波堤现状的年度报告，并提出了分阶段维修的具体方案。",
        "工程师在检查中发现，冬季的风暴使低潮线以下的许多花岗岩石块出现了松动。",
        "维修工作将在明年春季开始，预计可以在秋季渔船返港之前全部完成。",
        "在此期间，长度超过四十米的船舶夜间只能从南侧入口进出港区。",
        "工程所需的费用将由市政府和经营轮渡业务的几家公司共同承担。",
    ],
    "ja": [
        "港湾局は先週、北側の防波堤の状態についてまとめた年次報告書を公表した。",
        "技術者の調査によると、冬の嵐によって水面下の石材の多くが緩んでいたという。",
        "補修工事は来年の春に始まり、漁船が戻ってくる秋までには終わる見込みである。",
        "それまでの間、全長が四十メートルを超える船は夜間に南側の入口を使わなければならない。",
    ],
}
LINES_ON_A_PAGE = 40


def broken_lines(count, language="en", seed=0):
    chance, lines = random.Random(seed), []
    while len(lines) < count:
        sentences = chance.choices(SENTENCES[language], k=chance.randint(2, 5))
        if language == "en":
            lines += textwrap.wrap(" ".join(sentences), 78)
        else:
            lines += re.findall(".{1,36}[，。、]?", "".join(sentences))
    return lines


def broken_text(pages=0.3, language="en", seed=0):
    return "\n".join(broken_lines(pages * LINES_ON_A_PAGE, language, seed)) + "\n"


def broken_docx(pages=0.3, language="en", seed=0):
    return zipped(styled_parts(paragraphs([*broken_lines(pages * LINES_ON_A_PAGE, language, seed), ""])))


def as_flat_opc(package):
    """The body alone."""
    parts = unzipped(package)
    return flattened({name: parts[name].decode() for name in ("_rels/.rels", "word/document.xml")})


def encrypted(pdf, password):
    with pypdfium2.PdfDocument(pdf) as document:  # It adds the cross-reference table that pypdf insists on.
        document.save(whole := io.BytesIO())
    writer = pypdf.PdfWriter(clone_from=whole)
    writer.encrypt(password, algorithm="AES-256")
    writer.write(locked := io.BytesIO())
    return locked.getvalue()


def undated(document):
    """Two repairs of one document differ only in the time on their tracked changes."""
    parts = unzipped(document) if document.startswith(b"PK") else {"": document}
    return {name: re.sub(rb'(:date\w*)="[^"]*"', rb"\1", content) for name, content in parts.items()}
