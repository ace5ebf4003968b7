import base64
import io

import docx
import pytest
from fastapi.testclient import TestClient

from reteller.web import replies
from reteller.web.app import app

OLD = {"name": "may.csv", "text": "Shop,April,May\nQuay,400,500\nMill,310,300"}
NEW = {"name": "june.csv", "text": "Shop,May,June\nQuay,500,450\nMill,300,330"}
WRITE = {
    "table": [NEW],
    "like": ["Quay sold $500 in May, helped by the fair."],
    "like_table": [OLD],
}


@pytest.fixture(scope="module")
def client():
    return TestClient(app, base_url="http://localhost:8765")


def test_write_gives_what_its_schema_says(client):
    reply = client.post("/api/write", json=WRITE).json()
    assert reply["text"] == "Quay sold $450 in June."
    assert replies.Written(**reply).model_dump() == reply


def test_check_takes_a_game_as_data(client, game):
    asked = {"text": "Orlov scored 99 points.", "table": [{"name": "game.json", "data": game}]}
    findings = client.post("/api/check", json=asked).json()["findings"]
    assert [(f["text"], f["verdict"]) for f in findings] == [("99", "false")]


def test_summarize_and_simplify(client):
    asked = {"text": "Quay sold $450 in June. Mill sold $330.", "words": 5, "method": "extract"}
    reply = client.post("/api/summarize", json=asked | {"table": [NEW]}).json()
    assert replies.Rewritten(**reply).findings[0].verdict == "true"
    assert (
        client.post("/api/simplify", json={"text": "It is shut."}).json()["text"] == "It is shut."
    )


def test_a_downloaded_style_and_document_can_be_given_back(client):
    correction = {"start": 10, "end": 14, "formula": "cell('Mill')"}
    style = client.post("/api/learn", json=WRITE | {"corrections": [correction]}).content
    like = [{"name": "style.toml", "base64": base64.b64encode(style).decode()}]
    reply = client.post("/api/write", json={"table": [NEW], "like": like, "format": "docx"})
    assert docx.Document(io.BytesIO(reply.content)).paragraphs[0].text == "Quay sold $330 in June."


def test_a_name_is_never_opened_as_a_path(client, csv):
    path = str(csv(NEW["text"]))
    for table in ({"name": path}, {"name": "a.json", "data": [path]}):
        assert client.post("/api/write", json=WRITE | {"table": [table]}).status_code == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost.example.invalid"}, 403),
        ({"Origin": "http://example.invalid"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Length": "70000001"}, 413),
        ({"Transfer-Encoding": "chunked"}, 411),
        ({"Origin": "http://localhost:8765"}, 200),
    ],
)
def test_only_its_own_pages_may_ask(headers, status, client):
    assert client.post("/api/write", json=WRITE, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("change", "status", "detail"),
    [
        ({"like": [" "]}, 400, "the text is empty"),
        ({"like": ["a" * 500_001]}, 413, "the text is over the limit of 500,000 characters"),
        ({"corrections": [{"start": 0, "end": 99}]}, 400, "a correction lies outside the example"),
        ({"tabel": []}, 422, "body.tabel: Extra inputs are not permitted"),
    ],
)
def test_bad_input_gets_one_line(change, status, detail, client):
    reply = client.post("/api/write", json=WRITE | change)
    assert (reply.status_code, reply.json()) == (status, {"detail": detail})


def test_the_documentation_lists_each_route(client):
    routes, page = client.get("/openapi.json").json()["paths"], client.get("/docs").text
    assert len(routes) == 5
    assert all(route in page for route in routes)
