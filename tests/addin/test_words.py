"""Every code that can reach the pane or the page is worded in all three languages."""

import ast
import re
from pathlib import Path

import pytest

from linemend.document.suggestions import DOUBTS, NOTICES, PAGE_NOTICES, REASONS
from linemend_server.api.failures import STATUS

ROOT = Path(__file__).parents[2]
SERVICE = ("linemend", "worker", "server")
ERROR_CLASS = re.compile(r"\w+Error|Crash|Fault|Stopping|cls")
NOT_FOR_THE_BROWSER = {
    "starting or managing a server": "bad_certificate bad_data_dir bad_index bad_name bad_setting bad_url "
    "cannot_listen install_failed mongodb_failed newer_database no_broker token_exists unknown_token",
    "the command's own files": "bad_row build_superseded missing missing_column output_exists output_failed "
    "output_is_folder output_is_input output_is_special",
    "routes and options that neither uses": "link_not_found not_ready preview_failed preview_unavailable "
    "unknown_encoding",
}


def sources(folder, suffix):
    return [file.read_text(encoding="utf-8") for file in (ROOT / folder).rglob(f"*{suffix}")]


def codes_raised(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(code)), _]) if ERROR_CLASS.fullmatch(name):
                yield code


def error_codes():
    raised = {code for folder in SERVICE for source in sources(folder, ".py") for code in codes_raised(source)}
    own = set(re.findall(r'new Failure\("(\w+)"', "".join(sources("addin-manifest/pane", ".js"))))
    assert {"scanned", "crashed", "verification_failed"} <= raised and "cannot_copy" in own
    return (raised | own | STATUS.keys()) - set(" ".join(NOT_FOR_THE_BROWSER.values()).split())


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_every_code_has_words(web_page, language):
    words = web_page().page.evaluate(f"import('/pane/common/words/{language}.js').then(module => module.{language})")
    words["errors"] |= words["finderErrors"]
    for table, codes in (("reasons", REASONS), ("doubts", DOUBTS), ("notices", NOTICES), ("errors", error_codes())):
        assert set(codes) - words[table].keys() == set(), f"Add these to addin-manifest/pane/common/words/{language}.js"
        assert {bool(re.search("[\u3040-\u9fff]", text)) for text in words[table].values()} == {language != "en"}


def test_notices_about_pages_are_known_as_such(web_page):
    script = """async (codes) => {
        const {isAboutOnePlace} = await import("/pane/common/notices.js");
        return codes.filter((code) => !isAboutOnePlace({code}));
    }"""
    assert set(web_page().page.evaluate(script, list(NOTICES))) == {*PAGE_NOTICES, "needs_reflow"}
