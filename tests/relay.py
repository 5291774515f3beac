"""A TCP relay on 127.0.0.1 that cuts connections."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def relay_to(address, should_cut):
    """Yield an address that leads to `address`. `should_cut(data)` sees all that passes."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            target = ("127.0.0.1", int(address.rpartition(":")[2]))
            with suppress(OSError), socket.create_connection(target) as far:
                other = {self.request: far, far: self.request}
                while True:
                    for end in select.select(list(other), [], [])[0]:
                        data = end.recv(1 << 16)
                        if not data or should_cut(data):
                            return
                        other[end].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"tcp://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
