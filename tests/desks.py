"""The desk as its owner reaches it without a browser."""

from uuid import uuid4

from fastapi.testclient import TestClient
from lxml import html

SECRET = "s3cret-of-the-desk"
ORIGIN = "http://127.0.0.1:8123"


class Owner:
    def __init__(self, app):
        self.client = TestClient(app, base_url=f"{ORIGIN}/{SECRET}/")

    def get(self, path, status=200, **query):
        return self._page(self.client.get(path, params=query or None), status)

    def post(self, path, status=200, **fields):
        return self._page(self.client.post(path, data=fields), status)

    def upload(self, files):
        batch = uuid4().hex
        for name, content in files.items():
            sent = self.client.put("upload", params={"batch": batch, "name": name}, content=content)
            assert sent.status_code == 204, sent.text
        return batch

    def drop(self, files):
        return self.post("drop", batch=self.upload(files))

    def _page(self, answer, status):
        """A job's page is asked for until it ends. The server does the waiting."""
        while 'id="progress"' in answer.text:
            answer = self.client.get(answer.url)
        assert answer.status_code == status, answer.text
        return html.fromstring(answer.text, base_url=str(answer.url))


def words(page, path="//main"):
    return " ".join(" ".join(node.text_content() for node in page.xpath(path)).split())
