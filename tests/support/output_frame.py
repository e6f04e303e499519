"""A stand-in for VS Code's and Colab's widget hosts, neither of which can run in a test.

It keeps the limits that their sources show. A real kernel runs with no Jupyter server. The widget lies in a sandboxed
frame of another origin, which is far taller than the window and may not use the clipboard's API. Its script is
imported from a blob.
"""

import queue
from contextlib import contextmanager, suppress

from jupyter_client.manager import start_new_kernel
from real_lab import PATIENCE, eventually
from web_host import b64, web_host

_WINDOW = """<body style="margin:0;overflow:clip">
<iframe src="{}" sandbox="allow-same-origin allow-scripts allow-forms allow-downloads allow-pointer-lock"
  style="position:fixed;top:-5000px;width:100%;height:21000px;border:0"></iframe>"""
_FRAME = b"""<!doctype html><body style="margin:0"><div id="output" style="margin:5040px 40px 0"></div><script>
  const listeners = new Set();
  window.outgoing = [];
  window.carry = (bytes) => bytes;
  window.keys = [];
  addEventListener("keydown", (event) => event.isTrusted && keys.push(event.key));
  window.show = async (state) => {
    const model = {
      get: (name) => state[name],
      on: (name, listener) => name === "msg:custom" && listeners.add(listener),
      off: (name, listener) => listeners.delete(listener),
      send: (content, _, buffers) => outgoing.push([content, buffers.map((each) => [...new Uint8Array(each)])]),
    };
    const widget = await import(URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" })));
    widget.default.render({ model, el: output });
  };
  window.exchange = (incoming) => {
    for (const [content, buffers] of incoming) {
      const views = buffers.map((text) => carry(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))));
      for (const listener of [...listeners]) listener(content, views);
    }
    return outgoing.splice(0);
  };
</script>"""


@contextmanager
def output_frame(page, machine, **environment):
    manager, client = start_new_kernel(cwd=str(machine.project), env=machine.environment | environment)
    try:
        with web_host() as outer, web_host() as inner:
            frame = inner.serve("/", _FRAME, Content_Type="text/html")
            page.goto(outer.serve("/", _WINDOW.format(frame).encode(), Content_Type="text/html"))
            yield OutputFrame(page.frames[1], client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


class OutputFrame:
    """Messages pass between the kernel and the frame only while a test waits in `until`."""

    def __init__(self, frame, client):
        self.frame, self._client = frame, client
        self.displays, self._states, self._finished = [], {}, set()
        self._comm = None

    def show(self, code, metadata):
        """Run a cell, with the metadata that the front end gives a request, and draw the first widget it shows."""
        request = self._send("execute_request", {"code": code, "silent": False, "allow_stdin": True}, metadata)
        self.until(lambda: request in self._finished, 2 * PATIENCE)
        self._comm = self.displays[0]["data"]["application/vnd.jupyter.widget-view+json"]["model_id"]
        self.frame.evaluate("(state) => show(state)", self._states[self._comm])

    def until(self, check, seconds=PATIENCE):
        return eventually(lambda: self._exchange() or check(), seconds)

    def _send(self, type, content, metadata=None, buffers=()):
        message = self._client.session.msg(type, content, metadata=metadata)
        message["buffers"] = list(buffers)
        self._client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def _exchange(self):
        incoming = []
        with suppress(queue.Empty):
            while message := self._client.get_iopub_msg(timeout=0):
                type, content = message["msg_type"], message["content"]
                assert type != "error", "\n".join(content["traceback"])
                if type == "comm_open":
                    self._states[content["comm_id"]] = content["data"]["state"]
                elif type == "display_data":
                    self.displays.append(content)
                elif type == "comm_msg" and content["data"]["method"] == "custom":
                    incoming.append([content["data"]["content"], [b64(each) for each in message["buffers"]]])
                elif content.get("execution_state") == "idle":
                    self._finished.add(message["parent_header"].get("msg_id"))
        for content, buffers in self.frame.evaluate("(incoming) => exchange(incoming)", incoming):
            data = {"method": "custom", "content": content}
            self._send("comm_msg", {"comm_id": self._comm, "data": data}, buffers=map(bytes, buffers))
