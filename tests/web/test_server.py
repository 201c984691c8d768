import socket

from tnb.web import server


def test_without_a_port_it_passes_over_those_in_use(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "DEFAULT_PORTS", [taken.getsockname()[1]])
        with server.open_listener(None) as other:
            assert other.getsockname()[0] == "127.0.0.1"
            assert other.getsockname() != taken.getsockname()
