"""On loopback: GitHub's and GitLab's comment APIs, and git's own server for a push with a token."""

import base64
import json
import os
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

BOT = {"id": 1, "login": "github-actions[bot]", "type": "Bot"}
PERSON = {"id": 2, "login": "contributor", "type": "User"}
MACHINE_USER = {"id": 3, "login": "ci-account", "type": "User"}
USERS = {"job-token": BOT, "fork-token": BOT, "own-token": MACHINE_USER}

GITHUB_LIST = "/repos/team/project/issues/7/comments"
GITLAB_LIST = "/api/v4/projects/12/merge_requests/7/notes"
EDITS = {"PATCH": r"/repos/team/project/issues/comments/(\d+)", "PUT": GITLAB_LIST + r"/(\d+)"}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self):
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if url.path.startswith("/origin.git/"):
            status, kind, body = self.git(url, sent)
        else:
            status, value = self.api(url, sent)
            kind, body = "application/json", json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = answer

    def git(self, url, sent):
        login = base64.b64encode(b"oauth2:own-token").decode()
        if self.headers["Authorization"] != f"Basic {login}":
            return 403, "text/plain", b"You are not allowed to upload code."
        output = subprocess.run(
            ["git", "http-backend"], input=sent, capture_output=True, check=True,
            env={"PATH": os.environ["PATH"], "GIT_PROJECT_ROOT": str(self.server.repositories),
                 "GIT_HTTP_EXPORT_ALL": "1", "REMOTE_USER": "ci", "REQUEST_METHOD": self.command,
                 "PATH_INFO": url.path, "QUERY_STRING": url.query,
                 "CONTENT_TYPE": self.headers.get("Content-Type", "")}).stdout
        header, _, body = output.partition(b"\r\n\r\n")
        return 200, re.search(r"Content-Type: (\S+)", header.decode())[1], body

    def api(self, url, sent):
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        comments = self.server.comments
        refusal = 403, {"message": "Resource not accessible by integration"}
        if token not in USERS:
            return 401, {"message": "Bad credentials"}
        if url.path in ("/user", "/api/v4/user"):
            return refusal if USERS[token] is BOT else (200, USERS[token])
        if self.command == "GET" and url.path in (GITHUB_LIST, GITLAB_LIST):
            query = parse_qs(url.query)
            size = min(int(query.get("per_page", [30])[0]), 100)
            return 200, comments[(int(query.get("page", [1])[0]) - 1) * size:][:size]
        if token == "fork-token":
            return refusal
        body = json.loads(sent)["body"]
        if len(body) > 65536:
            return 422, {"message": "Body is too long (maximum is 65536 characters)"}
        if self.command == "POST" and url.path in (GITHUB_LIST, GITLAB_LIST):
            return 201, self.server.add(USERS[token], body)
        if edit := re.fullmatch(EDITS.get(self.command, ""), url.path):
            comments[int(edit[1])]["body"] = body
            return 200, comments[int(edit[1])]
        return 404, {"message": "Not Found"}


class Server(HTTPServer):
    def __init__(self, repositories):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories = repositories
        self.comments = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def add(self, user, body):
        self.comments.append({"id": len(self.comments), "body": body, "user": user, "author": user})
        return self.comments[-1]

    def bodies(self):
        return [comment["body"] for comment in self.comments]
