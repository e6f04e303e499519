"""A stand-in for the model APIs of Anthropic, OpenAI and Google, on loopback.

It gives its scripted `replies` first. After those it obeys a prompt that `instruction` wrote, as a real model would.
"""

import itertools
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "made-up-key"
HOLD = {"type": "ping"}
"""After this event the stream stays open until the client hangs up."""
DONE = "Done."
NO_TOOL = "I have no such tool."
_INSTRUCTION = re.compile(r"Call the tool (\w+) once, with exactly these arguments: (\{.*\})\. Then")
_numbers = itertools.count()


def instruction(tool, **args):
    return f"Call the tool {tool} once, with exactly these arguments: {json.dumps(args)}. Then say only: {DONE}"


def message(*blocks, stop="end_turn"):
    """The events of Anthropic's Messages API. A block is a text, a tool's name and input, or a whole block."""
    number = next(_numbers)
    start = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "m", "content": []}
    events = [{"type": "message_start", "message": {**start, "usage": {"input_tokens": 1, "output_tokens": 1}}}]
    for index, block in enumerate(blocks):
        if isinstance(block, str):
            empty = {"type": "text", "text": ""}
            deltas = [{"type": "text_delta", "text": part} for part in (block[:4], block[4:])]
        elif isinstance(block, tuple):
            empty = {"type": "tool_use", "id": f"toolu_{number}_{index}", "name": block[0], "input": {}}
            text = json.dumps(block[1])
            deltas = [{"type": "input_json_delta", "partial_json": part} for part in (text[:4], text[4:])]
        else:
            empty, deltas = block, []
        events.append({"type": "content_block_start", "index": index, "content_block": empty})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    end = {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 9}}
    return [*events, end, {"type": "message_stop"}]


def error(kind, text="As scripted"):
    return {"type": "error", "error": {"type": kind, "message": text}}


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _obey(items, tool_names, result_mark):
    """What to answer a conversation with: a text, or a tool's name and arguments."""
    for item in reversed(items):
        orders = [order for text in _texts(item) for order in _INSTRUCTION.findall(text)]
        if orders:
            tool, args = orders[-1]
            name = next((name for name in tool_names if name.endswith(tool)), None)
            return (name, json.loads(args)) if name else NO_TOOL
        if f'"{result_mark}"' in json.dumps(item):
            return DONE
    return DONE


def _anthropic(request):
    answer = _obey(request["messages"], [each["name"] for each in request.get("tools", ())], "tool_result")
    return message(answer, stop="end_turn" if isinstance(answer, str) else "tool_use")


def _openai(request):
    spaces = [each for each in request.get("tools", ()) if each["type"] == "namespace"]
    names = [f"{space['name']}.{each['name']}" for space in spaces for each in space["tools"]]
    answer = _obey(request["input"], names, "function_call_output")
    id = f"item_{next(_numbers)}"
    if isinstance(answer, str):
        item = {"type": "message", "id": id, "role": "assistant", "content": [{"type": "output_text", "text": answer}]}
        streamed = [
            {"type": "response.output_item.added", "item": {**item, "content": []}},
            {"type": "response.output_text.delta", "item_id": id, "delta": answer},
        ]
    else:
        namespace, name = answer[0].split(".")
        item = {"type": "function_call", "call_id": id, "namespace": namespace, "name": name}
        item["arguments"] = json.dumps(answer[1])
        streamed = []
    return [
        {"type": "response.created", "response": {"id": id}},
        *streamed,
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": id}},
    ]


def _google(request):
    names = [each["name"] for group in request.get("tools", ()) for each in group.get("functionDeclarations", ())]
    answer = _obey(request["contents"], names, "functionResponse")
    part = {"text": answer} if isinstance(answer, str) else {"functionCall": {"name": answer[0], "args": answer[1]}}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


_APIS = {"/v1/messages": _anthropic, "/v1/responses": _openai, ":streamGenerateContent": _google}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = next((api for end, api in _APIS.items() if self.path.partition("?")[0].endswith(end)), None)
        if answer is None or not self.path.startswith("/"):
            return self.do_GET()
        server.requests.append(request := json.loads(body))
        if not any(value in (KEY, f"Bearer {KEY}") for value in self.headers.values()):
            return self._refuse(401, "authentication_error")
        reply = server.refusal(request) or (server.replies.pop(0) if server.replies else answer(request))
        if isinstance(reply, tuple):
            return self._refuse(*reply)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in reply:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
            if event is HOLD:
                self.rfile.read(1)
                server.hung_up.set()
        return None

    def do_GET(self):
        if not self.path.startswith("/"):
            self.server.other_hosts.append(self.path)
        self._refuse(404, "not_found_error")

    do_CONNECT = do_HEAD = do_GET

    def _refuse(self, status, *about):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("retry-after", "0.01")
        self.end_headers()
        self.wfile.write(json.dumps(error(*about)).encode())

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    """As a program's proxy it also refuses, and notes in `other_hosts`, whatever is meant for another host."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.replies, self.other_hosts = [], [], []
        self.hung_up = threading.Event()
        self.refusal = lambda request: None
        """May give a status, an error's type and its message, in place of the next reply."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
