"""A web application for the edge's tests. Arguments: its port, and the file where it notes POSTs."""

import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BLOCK = 1 << 18


class Application(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    fetches = 0

    def begin(self, length, control="no-store"):
        self.send_response(200)
        self.send_header("Cache-Control", control)
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def say(self, text, control="no-store"):
        self.begin(len(text), control)
        self.wfile.write(text.encode())

    def do_GET(self):
        if self.path.startswith("/zeros/"):
            size = int(self.path.split("/")[2])
            self.begin(size, "max-age=600")
            for _ in range(size // BLOCK):
                self.wfile.write(bytes(BLOCK))
        elif self.path == "/cached":
            Application.fetches += 1
            self.say(f"{sys.argv[1]} {Application.fetches}", "max-age=600")
        else:
            self.say(sys.argv[1])

    def do_PUT(self):
        size, count = int(self.headers["Content-Length"]), 0
        while block := self.rfile.read(min(BLOCK, size - count)):
            count += len(block)
        self.say(str(count))

    def do_POST(self):
        order = self.rfile.read(int(self.headers["Content-Length"]))
        with open(sys.argv[2], "ab", buffering=0) as orders:
            orders.write(order + b"\n")
        self.say("done")

    def log_message(self, *ignored):
        pass


ThreadingHTTPServer.request_queue_size = 128
ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Application).serve_forever()
