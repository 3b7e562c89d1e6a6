import queue
import socket

import pytest

from linemend_server import listening


@pytest.mark.parametrize(
    "request_head", [b"POST / HTTP/1.1\r\nContent-Length: 9", b"GET / HTTP/1.1"], ids=["up", "down"]
)
def test_a_client_that_goes_silent_in_the_middle_of_a_body_does_not_keep_its_thread(monkeypatch, request_head):
    finished = queue.SimpleQueue()

    def app(environ, start_response):
        environ["wsgi.input"].read()
        start_response("200 OK", [])
        yield from [bytes(1_000_000)] * 100
        finished.put(True)

    monkeypatch.setattr(listening, "PATIENCE_SECONDS", 0.2)
    server = listening.Listener(app, "127.0.0.1", 0, None, None)
    server.start()
    try:
        with socket.create_connection(("127.0.0.1", server.port)) as silent:
            silent.sendall(request_head + b"\r\nHost: localhost\r\n\r\n")
            assert finished.get(timeout=30)
    finally:
        server.stop()
