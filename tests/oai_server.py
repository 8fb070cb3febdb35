"""A loopback OAI-PMH repository that writes records as OJS does, and misbehaves on request."""

import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

_ENVELOPE = """<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
<responseDate>{now}</responseDate><request>{url}</request>{body}</OAI-PMH>"""
_METADATA = """<metadata><oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/"
xmlns:dc="http://purl.org/dc/elements/1.1/">{}</oai_dc:dc></metadata>"""


def dc(name, value, lang=""):
    attribute = f' xml:lang="{lang}"' if lang else ""
    return f"<dc:{name}{attribute}>{escape(value)}</dc:{name}>"


class Repository:
    """Use it in a `with` block. `faults[page]` lists what to answer instead, once each.

    A fault is an OAI-PMH error's code, `hang`, or a tuple of status, headers and body.
    """

    def __init__(self, page_size=2):
        self.page_size = page_size
        self.now = "2024-01-01T10:00:00Z"
        self.counts_seconds = True
        self.faults = defaultdict(list)
        self.requests = []
        self._records = {}
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.repository = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/index.php/journal/oai"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *details):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def publish(self, number, *elements, set_spec="journal:ART"):
        """With no elements, the record is deleted."""
        self._records[number] = (self.now, set_spec, "".join(elements))

    def route(self, target):
        return self.answer(dict(parse_qsl(urlsplit(target).query)))

    def answer(self, arguments):
        self.requests.append(arguments)
        if arguments.get("verb") == "Identify":
            form = "YYYY-MM-DDThh:mm:ssZ" if self.counts_seconds else "YYYY-MM-DD"
            return self._wrap(f"<Identify><granularity>{form}</granularity></Identify>")
        first = f"1|{arguments.get('from', '')}|{arguments.get('set', '')}"
        token = arguments.get("resumptionToken", f"a+b&c={first}")
        page, since, set_spec = token.removeprefix("a+b&c=").split("|")
        if self.faults[int(page)]:
            return self._fault(self.faults[int(page)].pop(0))
        is_exclusive = "resumptionToken" not in arguments or len(arguments) == 2
        if not is_exclusive or (len(since) > 10 and not self.counts_seconds):
            return self._fault("badArgument")
        return self._page(int(page), since, set_spec)

    def _page(self, page, since, set_spec):
        records = [
            record_xml(number, *record)
            for number, record in self._records.items()
            if record[0] >= since and record[1].startswith(set_spec)
        ]
        if not records:
            return self._fault("noRecordsMatch")
        end = page * self.page_size
        token = escape(f"a+b&c={page + 1}|{since}|{set_spec}") if end < len(records) else ""
        listed = "".join(records[end - self.page_size : end])
        return self._wrap(
            f"<ListRecords>{listed}<resumptionToken>{token}</resumptionToken></ListRecords>"
        )

    def _fault(self, fault):
        if fault == "hang":
            self._closing.wait()
            return None
        return self._wrap(f'<error code="{fault}"/>') if isinstance(fault, str) else fault

    def _wrap(self, body):
        return 200, {}, _ENVELOPE.format(now=self.now, url=self.url, body=body)


def record_xml(number, datestamp, set_spec, elements):
    status = "" if elements else ' status="deleted"'
    return (
        f"<record><header{status}><identifier>oai:ojs.example.org:article/{number}</identifier>"
        f"<datestamp>{datestamp}</datestamp><setSpec>{set_spec}</setSpec></header>"
        f"{elements and _METADATA.format(elements)}</record>"
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if answer := self.server.repository.route(self.path):
            status, headers, body = answer
            self.send_response(status)
            for name, value in {"Content-Length": len(body.encode()), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass
