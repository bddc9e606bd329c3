"""Model servers, played by a local HTTP server in the reply formats of vLLM and llama.cpp."""

import json
import logging
import math
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code
from saycan_planner.dialogue.loading import load_planning
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language import server_client
from saycan_planner.language.goals import Goals
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Query
from saycan_planner.language.server_client import ServerClient
from saycan_planner.language.server_scorers import connect
from saycan_planner.sim.symbolic import SymbolicWorld

QUERY = Query("Goal:", (" pen to desk,", " pen to user,", " cup to user,"), (1, 1, 1), within=0.1)
NEXT = {
    "Goal:": {" pen": 0.6, " cup": 0.2, " the": 0.2},
    "Goal: pen": {" to": 1.0},
    "Goal: pen to": {" user": 0.75, " desk": 0.25},
}
EXPECTED = {0: math.log(0.15), 1: math.log(0.45), 2: math.log(0.2)}
KEY = "sk-very-secret"


def echoing(route, body):
    choices = []
    for index, prompt in enumerate(body["prompt"]):
        tokens = [*re.findall(r" ?[^ ,]+|,", prompt), " x"]
        before = ["".join(tokens[:n]) for n in range(len(tokens))]
        values = [math.log(NEXT.get(b, {}).get(t, 1)) for b, t in zip(before, tokens, strict=True)]
        tokens, values = ["<s>", *tokens], [None, *values[:-1], -5.0]
        logprobs = {"tokens": tokens, "token_logprobs": values}
        choices.append({"index": index, "text": prompt + " x", "logprobs": logprobs})
    return 200, {"choices": choices[::-1]}


def ignoring_echo(route, body):
    top = NEXT.get(str(body["prompt"]), {" Sure": 0.9, " go": 1e-6, " shelf": 1e-6})
    entries = [{"token": token, "logprob": math.log(p)} for token, p in top.items()]
    return 200, {"choices": [{"text": " x", "logprobs": {"content": [{"top_logprobs": entries}]}}]}


def ignoring_echo_in_the_legacy_format(route, body):
    top = {t: math.log(p) for t, p in NEXT.get(str(body["prompt"]), {" Sure": 0.9}).items()}
    logprobs = {"tokens": [" x"], "token_logprobs": [-1], "text_offset": [0], "top_logprobs": [top]}
    count = len(body["prompt"]) if isinstance(body["prompt"], list) else 1
    return 200, {"choices": [{"text": " x", "logprobs": logprobs}] * count}


def chatting(answer):
    def reply(route, body):
        if route != "/v1/chat/completions":
            return 404, {"error": "only chat"}
        return 200, {"choices": [{"message": {"content": answer}}]}

    return reply


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("SAYCAN_API_KEY", KEY)
    monkeypatch.setattr(server_client, "_LONGEST_PAUSE_S", 0.01)
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer(200, {"data": [{"id": name} for name in server.models]})

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.seen.append(self.headers["Authorization"])
            if reply := server.behaviour(self.path, body):
                self.answer(*reply)
                return
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            while not finished.wait(0.05):  # a trickle, which no single read times out on
                self.wfile.write(b" ")

        def answer(self, status, reply):
            self.send_response(status)
            self.end_headers()
            self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def start(behaviour, models=("only",)):
        server.behaviour, server.models = behaviour, models
        return server

    yield start
    finished.set()
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("behaviour", "declared"),
    [
        (echoing, "exact"),
        (ignoring_echo, "approximate"),
        (ignoring_echo_in_the_legacy_format, "approximate"),
    ],
)
def test_the_probe_declares_how_it_scores(serve, caplog, behaviour, declared):
    caplog.set_level(logging.DEBUG)
    server = serve(behaviour)
    assert connect(ServerClient(server.url)).score(QUERY) == pytest.approx(EXPECTED)
    assert f": {declared}," in caplog.text
    assert set(server.seen) == {f"Bearer {KEY}"}
    assert KEY not in caplog.text


def test_a_chat_server_names_a_choice(serve):
    assert connect(ServerClient(serve(chatting('"Cup to user."')).url)).score(QUERY) == {2: 0.0}


@pytest.mark.parametrize(
    ("behaviour", "cause", "most_requests"),
    [
        (lambda *_: (400, {"error": f"bad key {KEY}"}), "answered 400", 3),
        (lambda *_: (401, {"error": KEY[:8]}), "check SAYCAN_API_KEY$", 1),
        (lambda *_: (429, {"error": "slow down"}), "answered 429, 3 times", 3),
        (lambda *_: (200, "<html>hello</html>"), "did not answer in JSON", 1),
        (lambda *_: (200, {"choices": [{}]}), "sent no message", 3),
        (lambda *_: None, "did not answer in 1 s", 1),
    ],
)
def test_a_broken_server_gives_a_bounded_error(serve, behaviour, cause, most_requests):
    server = serve(behaviour)
    with pytest.raises(SayCanError, match=cause) as error:
        connect(ServerClient(server.url, timeout_s=1))
    assert KEY not in str(error.value)
    assert len(server.seen) == most_requests


@pytest.mark.parametrize("behaviour", [chatting("Sure! I would take pen to user."), ignoring_echo])
def test_prose_moves_nothing(serve, room, behaviour):
    scene, language = room("pen@desk"), Goals(connect(ServerClient(serve(behaviour).url)))
    result = Planner(language, Belief(scene), SymbolicWorld(scene)).carry_out("the pen")
    assert (result.code, result.steps) == (Code.UNAVAILABLE, [])
    assert "answers in prose" in result.message


def test_one_of_several_models_must_be_named(serve):
    url = serve(echoing, models=("small", "org/large")).url
    with pytest.raises(InputError, match="small, org/large"):
        ServerClient(url)
    assert ServerClient(f"{url}#org/large").model == "org/large"


def test_a_key_in_the_url_is_refused_without_repeating_it(serve):
    with pytest.raises(InputError, match="set SAYCAN_API_KEY") as error:
        ServerClient(serve(echoing).url.replace("//", "//me:hunter2@"))
    assert "hunter2" not in str(error.value)


def chatting_about_pens(route, body):
    """Draws its action from the first pen that the prompt lists, as an unsure model might."""
    if route != "/v1/chat/completions":
        return 404, {"error": "only chat"}
    prompt = body["messages"][0]["content"]
    asked = prompt.rsplit("\n\nWhich one of", 1)[0]
    said = asked.rsplit("This is a mobile" if "This is a mobile" in asked else "Request:", 1)[-1]
    pen = (
        "blue pen"
        if "darker" in said
        else (re.findall(r"\w+ pen(?=[,\n])", said) or ["red pen"])[0]
    )
    answers = {
        "Action:": f"bring({pen}, user)",
        "Verdict: ___": "clear" if "darker" in said else "ambiguous",
        "The user ___": "chooses",
        "Settled by the notes: ___": "no",
        "Can I do it? ___": "yes",
        "because": "there are two pens",
        "I ask the user:": "Which pen: red or blue?",
        "That is the ___": "blue pen",
        "Goal: ___": f"{pen} to user",
        "user, ___": "done",
    }
    answer = next((text for end, text in answers.items() if asked.endswith(end)), "yes")
    return 200, {"choices": [{"message": {"content": answer}}]}


@pytest.mark.parametrize("triage", ["auto", "clara", "lexical-similarity"])
@pytest.mark.model
def test_triage_works_on_a_server_without_log_probabilities(serve, room, triage):
    options = LanguageOptions(serve(chatting_about_pens).url)
    language, clarifier = load_planning(options, TriageOptions(triage=triage, samples=8))
    scene = room("red pen@desk", "blue pen@shelf")
    planner = Planner(language, Belief(scene), SymbolicWorld(scene), clarifier=clarifier)
    result = planner.carry_out("Fetch the pen!", person=lambda question: "the darker one").as_json()
    assert (result["verdict"], result["outcome"]) == ("ambiguous", "done"), result
    assert result["questions"] == ["Which pen: red or blue?"]
    assert result["steps"][1]["text"] == "pick up the blue pen"
