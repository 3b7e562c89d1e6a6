import http.server
import io
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import docx
import pytest
from documents import unzipped, zipped
from matplotlib import image

from linemend import LinemendError
from linemend_server.jobs.results import File, Selection
from linemend_server.preview import converters
from linemend_server.preview.previews import Previews
from linemend_worker.job import Choices
from linemend_worker.settings import Settings
from service.documents import broken_docx, broken_lines


def previewed_text(api, job, **query):
    response = api.get(f"{job}/preview", params=query).raise_for_status()
    assert response.headers["Content-Type"] == "application/pdf"
    return subprocess.run(["pdftotext", "-", "-"], input=response.content, capture_output=True).stdout.decode()


@pytest.fixture
def website():
    """A server of the test's own, which notes whether anyone came."""
    visits = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            visits.append(self.raw_requestline)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/picture.png", visits=visits)
        server.shutdown()


def with_linked_picture(package, url):
    """As a picture, and again as a field."""
    document = docx.Document(io.BytesIO(package))
    image.imsave(picture := io.BytesIO(), [[0, 1]], format="png")
    blip = document.add_picture(picture)._inline.graphic.graphicData.pic.blipFill.blip
    blip.embed, blip.link = None, document.part.relate_to(url, docx.opc.constants.RELATIONSHIP_TYPE.IMAGE, True)
    document.save(file := io.BytesIO())
    parts = unzipped(file.getvalue())
    field = f"<w:p><w:fldSimple w:instr='INCLUDEPICTURE \"{url}\" \\d'/></w:p>".encode()
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"<w:sectPr", field + b"<w:sectPr")
    return zipped(parts)


def test_a_preview_shows_the_document_and_fetches_nothing_that_it_links_to(api, laptop, website):
    job = api.done("linked.docx", with_linked_picture(broken_docx(), website.url))
    assert broken_lines(1)[0][:40] in previewed_text(api, job, accept=True)
    assert website.visits == []
    assert list((laptop.data_dir / "previews").iterdir()) == []


def test_text_is_previewed_as_text_whatever_it_looks_like(api, website):
    page = f'<!DOCTYPE html><html><body><img src="{website.url}">港务局</body></html>'
    shown = previewed_text(api, api.done("page.txt", page.encode("gbk"), encoding="gbk"))
    assert "<html>" in shown and "港务局" in shown
    assert website.visits == []


def preview_here(tmp_path, suffix=".docx"):
    results = SimpleNamespace(document=lambda *_: File.of(broken_docx(), suffix), run_apart=lambda work, _: work(None))
    job = SimpleNamespace(id="job", summary={"suffix": suffix}, choices=Choices())
    return Previews(results, Settings(tmp_path)).pdf(job, Selection()).content.read()


def test_with_no_converter_the_message_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(converters, "has_word", lambda: False)
    monkeypatch.setattr(converters, "_LIBREOFFICE_PLACES", ())
    with pytest.raises(LinemendError, match="needs LibreOffice"):
        preview_here(tmp_path)


def test_a_mac_never_drives_word_which_could_close_the_users_own_document(monkeypatch):
    monkeypatch.setattr(converters.sys, "platform", "darwin")
    monkeypatch.setattr(Path, "exists", lambda _: True)  # As if Word were installed.
    assert converters.available(".docx") == [converters.with_libreoffice]


@pytest.fixture
def stand_in_for_word(tmp_path, monkeypatch):
    """Word cannot run here, so a module of the same name and signature takes docx2pdf's place."""

    def install(body):
        (tmp_path / "docx2pdf.py").write_text(f"def convert(input_path, output_path=None, keep_active=False): {body}")

    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(converters, "has_word", lambda: True)
    monkeypatch.setattr(converters, "with_libreoffice", lambda _: b"by LibreOffice")
    return install


def test_on_windows_word_is_preferred_is_left_open_and_never_gets_macros(tmp_path, stand_in_for_word):
    stand_in_for_word("open(output_path, 'w').write(f'by Word, kept open: {keep_active}')")
    assert preview_here(tmp_path) == b"by Word, kept open: True"
    assert preview_here(tmp_path, ".docm") == b"by LibreOffice"


def test_libreoffice_takes_over_when_word_hangs(tmp_path, stand_in_for_word, monkeypatch):
    stand_in_for_word("open(output_path, 'w').write('half'); import time; time.sleep(600)")
    monkeypatch.setattr(converters, "TIME_LIMIT_SECONDS", 0.5)
    assert preview_here(tmp_path) == b"by LibreOffice"
