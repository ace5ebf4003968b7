import base64
import io
import json
import mimetypes
import os
import re
import time

import anyio
import docx
import pytest
from fastapi.testclient import TestClient
from lxml import html

from reteller.web import replies, workers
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
    with TestClient(app, base_url="http://localhost:8765") as client:
        yield client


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


def test_the_documentation_has_a_working_example_of_each_route(client):
    schema, page = client.get("/openapi.json").json(), html.fromstring(client.get("/docs").text)
    commands = (
        re.fullmatch(r"curl [^/]+(\S+) --json '(.*)'", own.text) for own in page.iter("pre")
    )
    examples = {found[1]: json.loads(found[2]) for found in commands}
    assert list(examples) == list(schema["paths"]) and len(examples) == 5
    examples["/api/simplify"]["text"] = "It is shut."  # which needs no pretrained model
    assert {client.post(path, json=own).status_code for path, own in examples.items()} == {200}
    models = (own for own in schema["components"]["schemas"].values() if "examples" in own)
    assert all(field["description"] for own in models for field in own["properties"].values())
    assert 'Default: "drop"' in page.text_content()


def test_learning_needs_no_new_table(client):
    asked = {key: WRITE[key] for key in ("like", "like_table")}
    assert client.post("/api/learn", json=asked).text == client.post("/api/learn", json=WRITE).text
    assert client.post("/api/learn", json=asked | {"tabel": []}).status_code == 422


def test_a_formula_for_a_period_that_only_the_new_table_has_is_learned(client):
    like = "Quay sold $400 before.\n\n| Shop | Sales |\n| - | - |\n| Quay | 500 |\n| Mill | 300 |"
    correction = {"start": 10, "end": 14, "formula": "cell('Quay', back=1)"}
    style = client.post("/api/learn", json={"like": [like], "corrections": [correction]}).text
    asked = {"like": [{"name": "style.toml", "text": style}], "table": [NEW]}
    assert client.post("/api/write", json=asked).json()["text"].startswith("Quay sold $500 before.")


def test_a_scripts_type_is_not_the_systems(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")  # as a Windows registry may
    assert mimetypes.guess_type("app.js")[0] == "text/plain"
    for name in ("app.js", "review.js"):
        assert client.get(f"/static/{name}").headers["content-type"].startswith("text/javascript")
    assert client.get("/static/parts.html").status_code == 404


def test_work_stops_when_its_client_has_left(monkeypatch):
    monkeypatch.setattr(workers, "GRACE", 0)

    async def leave():
        await anyio.sleep(0.1)
        return {"type": "http.disconnect"}

    async def ask():
        worker = await anyio.to_process.run_sync(os.getpid)
        reply = await workers.until_left(leave, time.sleep, 600)
        return reply.status_code, worker == await anyio.to_process.run_sync(os.getpid)

    assert anyio.run(ask) == (499, False)
