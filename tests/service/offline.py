"""Uses linemend inside a network namespace with only loopback, and prints what the kernel counted there.

A connection or a name lookup aimed outside finds no route, and one aimed at loopback is counted as such.
"""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import pypdfium2
from documents import ENGLISH, pdf, pdf_text

from service.client import Client
from service.documents import broken_docx, broken_text
from service.processes import LINEMEND, Server

DOCUMENTS = {"a.docx": broken_docx(1, "zh"), "b.pdf": pdf(pdf_text(ENGLISH)), "c.md": broken_text().encode()}


def counted():
    rows = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counters = {
        names[0] + name: int(value)
        for names, values in zip(rows[::2], rows[1::2], strict=True)
        for name, value in zip(names[1:], values[1:], strict=True)
    }
    if (ipv6 := Path("/proc/net/snmp6")).exists():
        counters |= {name: int(value) for name, value in map(str.split, ipv6.read_text().splitlines())}
    return {
        "no route": counters["Ip:OutNoRoutes"] + counters.get("Ip6OutNoRoutes", 0),
        "datagrams": counters["Udp:OutDatagrams"] + counters.get("Udp6OutDatagrams", 0),
        "connections": counters["Tcp:ActiveOpens"],
    }


def main(folder):
    with socket.socket() as probe:
        probe.connect_ex(("127.0.0.1", 1))  # Loopback is still down, so this shows that an attempt is counted.
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    print(json.dumps(counted()))
    for name, data in DOCUMENTS.items():
        (folder / name).write_bytes(data)
    pypdfium2.PdfDocument(DOCUMENTS["b.pdf"])[0].render(2, crop=(30, 560, 150, 60)).to_pil().save(folder / "scan.pdf")
    (folder / "corpus.csv").write_text("text\nred apples\nRed apples!\n红色的苹果\n", encoding="utf-8")
    for words in (["fix", *DOCUMENTS, "scan.pdf"], ["sentences", "b.pdf", "--unpunctuated"], ["dedup", "corpus.csv"]):
        subprocess.run([*LINEMEND, *words], cwd=folder, check=True, capture_output=True)
    with Server(folder, program=LINEMEND, LINEMEND_DATA_DIR="") as server, Client(server.url) as api:
        for name, data in DOCUMENTS.items():
            api.document(api.done(name, data), accept=True)
        time.sleep(float(sys.argv[2]))
        server.stop()
    print(json.dumps(counted()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
