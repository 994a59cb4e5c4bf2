"""Serves a repository over HTTPS, behind a password, with git's own `http-backend`."""

import base64
import os
import ssl
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

repository, certificate, key, login = sys.argv[1:]


class Backend(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if self.headers["authorization"] != "Basic " + base64.b64encode(login.encode()).decode():
            self.send_response(401)
            self.send_header("www-authenticate", "Basic")
            self.end_headers()
            return
        path, _, query = self.path.partition("?")
        settings = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": repository,
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("git-protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("content-type", ""),
        }
        answer = subprocess.check_output(["git", "http-backend"], input=body, env=settings)
        length = len(answer.partition(b"\r\n\r\n")[2])
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n%b" % (length, answer))

    do_GET = do_POST


server = ThreadingHTTPServer(("127.0.0.1", 0), Backend)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(certificate, key)
server.socket = tls.wrap_socket(server.socket, server_side=True)
print(f"serving https://localhost:{server.server_port}/.git", flush=True)
server.serve_forever()
