"""Serves one file on a port of the loopback address, or asks for it."""

import os
import socket
import sys

role, port, *files = sys.argv[1:]
address = ("127.0.0.1", int(port))
if role == "serve":
    server = socket.create_server(address)
    if os.fork() == 0:
        server.settimeout(120)
        while True:
            with server.accept()[0] as client, open(files[0], "rb") as file:
                if client.recv(1) == b"s":
                    break
                client.sendall(file.read())
else:
    with socket.create_connection(address) as connection:
        connection.sendall(role[:1].encode())
        sys.stdout.buffer.write(connection.recv(1000))
