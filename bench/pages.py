"""The pages that steps are timed on. Each shows a count, which its button or its link raises by one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bench.servers import HOST

BUTTON, LINK = "Add one", "Next page"


def section(number: int) -> str:
    """Text, links, labelled fields and table rows, with ten controls among them."""
    rows = "".join(
        f"<tr><td><a href='#item-{number}-{row}'>Item {number}.{row}</a></td><td>{row} kg</td>"
        f"<td><button>Remove</button></td></tr>"
        for row in range(3)
    )
    return (
        f"<section><h2>Order {number}</h2>"
        f"<p>It ships in <b>two days</b>, under <a href='#terms-{number}'>our terms</a>.</p>"
        f"<p><label for=name-{number}>Name {number}</label> <input id=name-{number}></p>"
        f"<p><label><input type=checkbox> Gift wrap {number}</label></p>"
        f"<p><label for=way-{number}>Delivery {number}</label> "
        f"<select id=way-{number}><option>Post</option><option>Courier</option></select></p>"
        f"<table><tbody><tr><th>Item</th><th>Weight</th><th>Action</th></tr>{rows}</tbody></table></section>"
    )


@cache
def mixture(elements: int) -> str:
    markup = section(0)
    elements_in_each = markup.count("<") - markup.count("</")
    return "".join(map(section, range(round(elements / elements_in_each))))


@cache
def links(things: int) -> str:
    return "".join(f"{'' if number % 10 else '<p>'}<a href=#{number}>{number}</a> " for number in range(things))


def page(path: str) -> str:
    """A path is /KIND/SIZE/COUNT."""
    kind, size, shown = path.strip("/").split("/")
    content = {"mixture": mixture, "links": links}[kind](int(size))
    return (
        "<!doctype html><html lang=en><title>Orders</title><link rel=icon href='data:,'>"
        f"<h1 id=heading>Count {shown} so far</h1><script>let shown = {shown}</script>"
        f"<button onclick='heading.textContent = `Count ${{++shown}} so far`'>{BUTTON}</button> "
        f"<a href={int(shown) + 1}>{LINK}</a><main>{content}</main>"
    )


def text_after(clicks: int) -> str:
    return f"Count {clicks} so far"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    # Otherwise each load waits 40 ms for a delayed acknowledgement.
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        body = page(self.path).encode()
        self.send_response_only(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def serving() -> Iterator[str]:
    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()
