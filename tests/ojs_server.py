"""A loopback repository with the habits of OJS 3 and its oaiJats plugin, and of DSpace."""

from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from oai_server import Repository, dc, record_xml

_JATS = """<metadata><article xmlns="https://jats.nlm.nih.gov/publishing/1.1/" xml:lang="en"
xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>
<title-group><article-title>{title}</article-title></title-group>
<self-uri content-type="application/pdf" xlink:href="{site}/article/download/{number}/77"/>
<self-uri xlink:href="{site}/article/view/{number}"/>
</article-meta></front><body><p>The whole text of the paper.</p></body></article></metadata>"""


class Row(NamedTuple):
    """With no title it is a tombstone, which is kept apart from the article's own row."""

    number: int
    changed: str
    title: str = ""
    section: str = "journal:ART"
    is_closed: bool = False


class Journal(Repository):
    def __init__(self):
        super().__init__()
        self.rows = []
        self.utc_offset = 0
        self.locale = ""
        """Set, it is OJS 3.5, which sends an address without a locale to this one."""

    def route(self, target):
        _, _, path, query, _ = urlsplit(target)
        if self.locale and path == urlsplit(self.url).path:
            moved = path.replace("/oai", f"/{self.locale}/oai")
            return 302, {"Location": f"{moved}?{query}"}, ""
        return super().route(target)

    def answer(self, arguments):
        self.requests.append(arguments)
        verb = arguments["verb"]
        if verb == "Identify":
            return self._wrap("<Identify/>")
        if verb == "ListMetadataFormats":
            one = "<metadataFormat><metadataPrefix>{}</metadataPrefix></metadataFormat>"
            return self._wrap(f"<{verb}>{one.format('oai_dc')}{one.format('jats')}</{verb}>")
        if verb == "GetRecord":
            rows = [r for r in self.rows if arguments["identifier"].endswith(f"/{r.number}")]
            return self._listed(verb, rows[:1], arguments["metadataPrefix"])
        first = "|".join(arguments.get(name, "") for name in ("metadataPrefix", "from", "set"))
        prefix, since, section, start = arguments.get("resumptionToken", f"{first}|0").split("|")
        rows = [r for r in self.rows if self._day(r) >= since[:10] and section in r.section]
        end = int(start) + self.page_size
        token = f"{prefix}|{since}|{section}|{end}" if end < len(rows) else ""
        return self._listed(verb, rows[int(start) : end], prefix, token)

    def _day(self, row):
        return str(datetime.fromisoformat(row.changed) + timedelta(hours=self.utc_offset))[:10]

    def _listed(self, verb, rows, prefix, token=""):
        if prefix != "oai_dc" and (prefix != "jats" or any(row.is_closed for row in rows)):
            return self._fault("cannotDisseminateFormat")
        if not rows:
            return self._fault("noRecordsMatch")
        records = "".join(self._record(row, prefix) for row in rows)
        return self._wrap(f"<{verb}>{records}<resumptionToken>{token}</resumptionToken></{verb}>")

    def _record(self, row, prefix):
        xml = record_xml(row.number, row.changed, row.section, row.title and dc("title", row.title))
        if prefix == "oai_dc" or not row.title:
            return xml
        jats = _JATS.format(site=self.url.removesuffix("/oai"), **row._asdict())
        return f"{xml.partition('<metadata>')[0]}{jats}</record>"
