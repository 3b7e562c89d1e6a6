"""The fonts and colours that a document's theme names."""

from lxml import etree

_SCRIPTS = {"ja": "Jpan", "ko": "Hang", "zh-tw": "Hant", "zh-hk": "Hant", "zh-mo": "Hant"}
_COLOUR_SLOTS = {
    **{
        f"{name}{n}": f"{slot}{n}"
        for name, slot in (("text", "dk"), ("dark", "dk"), ("background", "lt"), ("light", "lt"))
        for n in "12"
    },
    "hyperlink": "hlink",
    "followedHyperlink": "folHlink",
}


class Theme:
    def __init__(self, root: etree._Element, settings: etree._Element) -> None:
        self._fonts: dict[str, str] = {}
        self._colours: dict[str, str] = {}
        languages = (each.items() for each in settings.iterfind("{*}themeFontLang"))
        language = next((str(code).lower() for name, code in next(languages, []) if "eastAsia" in str(name)), "")
        script = _SCRIPTS.get(language) or _SCRIPTS.get(language[:2], "Hans")
        for role in ("major", "minor"):
            faces = {
                face.get("script") or face.tag.rpartition("}")[2]: face.get("typeface", "")
                for face in root.iterfind(f".//{{*}}{role}Font/*")
            }
            self._fonts[f"{role}Ascii"] = self._fonts[f"{role}HAnsi"] = faces.get("latin", "")
            self._fonts[f"{role}EastAsia"] = faces.get("ea") or faces.get(script, "")
        for slot in root.iterfind("{*}themeElements/{*}clrScheme/*"):
            for colour in slot:
                self._colours[slot.tag.rpartition("}")[2]] = colour.get("lastClr") or colour.get("val", "")

    def font(self, name: str | None) -> str | None:
        return self._fonts.get(name or "")

    def colour(self, name: str | None) -> str | None:
        return self._colours.get(_COLOUR_SLOTS.get(name or "", name or ""))
