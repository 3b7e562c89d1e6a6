"""The manifest keeps Office's documented rules, and the server serves all that it and the pane name."""

import struct
import subprocess
import uuid

import pytest
from flask import Flask
from lxml import etree

from addin.running import LINEMEND
from linemend.errors import UsageError
from linemend_server.addin import blueprint
from linemend_server.addin.assets import FOLDER
from linemend_server.addin.manifest import addin_id, manifest_for

URL = "https://linemend.example.com:8443"
OFFICE = "http://schemas.microsoft.com/office/"
NAMES = {
    "m": f"{OFFICE}appforoffice/1.1",
    "o": f"{OFFICE}taskpaneappversionoverrides",
    "bt": f"{OFFICE}officeappbasictypes/1.0",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
}
ROOT = etree.fromstring(manifest_for(URL).encode())
CHILDREN = {
    "/m:OfficeApp[@xsi:type='TaskPaneApp']": "Id Version ProviderName DefaultLocale DisplayName Description IconUrl "
    "HighResolutionIconUrl SupportUrl Hosts Requirements DefaultSettings Permissions VersionOverrides",
    "o:VersionOverrides[@xsi:type='VersionOverridesV1_0']": "Hosts Resources",
    "//o:Host[@xsi:type='Document']/o:DesktopFormFactor/o:ExtensionPoint[@xsi:type='PrimaryCommandSurface']"
    "/o:OfficeTab[@id='TabHome']/o:Group": "Label Icon Control",
    "//o:Control[@xsi:type='Button']": "Label Supertip Icon Action",
    "//o:Supertip": "Title Description",
    "//o:Action[@xsi:type='ShowTaskpane']": "TaskpaneId SourceLocation",
    "//o:Resources": "Images Urls ShortStrings LongStrings",
}


def find(path):
    found = ROOT.xpath(path, namespaces=NAMES)
    assert found, path
    return found


@pytest.fixture
def client():
    app = Flask(__name__)
    app.register_blueprint(blueprint)
    return app.test_client()


@pytest.mark.parametrize("path", CHILDREN, ids=lambda path: CHILDREN[path][:20])
def test_elements_come_in_the_required_order(path):
    assert [etree.QName(child).localname for child in find(f"{path}/*")] == CHILDREN[path].split()


def test_it_asks_for_word_and_for_writing():
    assert find("m:Hosts/m:Host/@Name | m:Permissions/text()") == ["Document", "ReadWriteDocument"]
    assert uuid.UUID(find("m:Id/text()")[0])


@pytest.mark.parametrize(
    ("users", "kind"),
    [
        ("//o:Icon/bt:Image", "Images"),
        ("//o:SourceLocation", "Urls"),
        ("//o:Label | //o:Title", "ShortStrings"),
        ("//o:Description", "LongStrings"),
    ],
)
def test_each_resource_is_defined_once_and_used(users, kind):
    defined = find(f"//bt:{kind}/*/@id")
    assert sorted(defined) == sorted({user.get("resid") for user in find(users)})
    assert max(map(len, defined)) <= 32


def test_texts_are_short_enough_and_translated():
    for path, longest in (("m:DisplayName | //bt:ShortStrings/*", 125), ("m:Description | //bt:LongStrings/*", 250)):
        assert all(len(text) <= longest for each in find(path) for text in each.xpath("@DefaultValue | */@Value"))
    for each in find("m:Description | //bt:String[@DefaultValue != 'linemend']"):
        assert each.xpath("*/@Locale") == ["zh-CN", "ja-JP"]
    assert find(f"//bt:String[@id='{find('//o:Control/o:Label/@resid')[0]}']/@DefaultValue") == ["Fix line breaks"]


def test_every_address_is_served_without_a_token(client):
    for address in find("//@DefaultValue[starts-with(., 'http')]"):
        assert address.startswith(f"{URL}/")
        assert client.get(address).status_code == 200


def test_icons_have_their_stated_sizes_and_may_be_cached(client):
    icons = [(find("m:IconUrl/@DefaultValue")[0], 32), (find("m:HighResolutionIconUrl/@DefaultValue")[0], 64)]
    for icon in find("//o:Icon"):
        assert [image.get("size") for image in icon] == ["16", "32", "80"]
        icons += [(find(f"//*[@id='{each.get('resid')}']/@DefaultValue")[0], int(each.get("size"))) for each in icon]
    for address, size in icons:
        response = client.get(address)
        assert (response.mimetype, struct.unpack(">II", response.data[16:24])) == ("image/png", (size, size))
        assert response.cache_control.max_age and not response.cache_control.no_cache


def test_the_served_manifest_names_the_address_it_was_asked_at(client):
    assert client.get(f"{URL}/manifest.xml").text == manifest_for(URL)
    assert "HTTPS" in client.get("http://linemend.example.com/manifest.xml").text


def test_word_may_frame_the_pane_and_nobody_the_page(client):
    pane, page = client.get("/pane/pane.html"), client.get("/")
    assert "https://*.officeapps.live.com" in pane.content_security_policy.frame_ancestors
    assert "https://teams.microsoft.com" in pane.content_security_policy.frame_ancestors.split()
    assert pane.content_security_policy.frame_src == "https://appsforoffice.microsoft.com"
    assert "X-Frame-Options" not in pane.headers
    assert "unsafe" not in pane.content_security_policy.script_src
    assert (page.content_security_policy.frame_ancestors, page.content_security_policy.script_src) == (
        "'none'",
        "'self'",
    )
    assert pane.cache_control.no_cache


@pytest.mark.parametrize(
    "path", ["/pane/../manifest.xml", "/pane/%2e%2e/icons/icon.svg", "/icons/none.png", "/pane/word"]
)
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


def test_only_one_module_calls_office():
    scripts = {file.name: file.read_text(encoding="utf-8") for file in (FOLDER / "pane").rglob("*.js")}
    calls = ("Office.context", "Word.run", ".sync(", ".load(", ".getRange(")
    assert [name for name, code in scripts.items() if any(call in code for call in calls)] == ["word.js"]


def test_each_server_has_its_own_lasting_id():
    assert addin_id(URL) == addin_id(URL.upper() + "/") != addin_id("https://localhost:8765")


@pytest.mark.parametrize(
    "url",
    [
        "localhost:8765",
        "http://example.com",
        'https://a"/><x y="',
        "https://me:pw@host",
        "https://host/#code=1",
        "https://h:99999",
        "https://[:]",
    ],
)
def test_an_address_that_word_cannot_use_is_refused(url):
    with pytest.raises(UsageError):
        manifest_for(url)


def test_the_command_prints_a_manifest_that_survives_any_console():
    printed = subprocess.run([*LINEMEND, "manifest", "--url", URL], capture_output=True, check=True).stdout
    assert printed.isascii()
    assert etree.tostring(etree.fromstring(printed)) == etree.tostring(ROOT)
