"""askplot serve"""

import argparse
import os
import socket
import sys
import webbrowser

from askplot.cli.options import add_session_options, model_from
from askplot.core.errors import AskplotError

SHORTEST_TOKEN = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_session_options(parser)
    group = parser.add_argument_group("the server")
    group.add_argument("--host", default="127.0.0.1", help="the address to listen on; any other needs $ASKPLOT_TOKEN")
    group.add_argument("--port", type=int, default=8765, help="default: %(default)s; 0 takes a free one")
    group.add_argument("--max-upload", metavar="MB", type=int, default=200, help="for each visitor (default: 200)")
    group.add_argument("--shared-history", action="store_true", help="keep all visitors' answers in your own history")
    group.add_argument("--no-browser", action="store_true", help="don't open the page")


def run(args: argparse.Namespace) -> int:
    import uvicorn

    from askplot.styling import load_style
    from askplot.web import Settings, create_app
    from askplot.web.store import kept_folder

    if args.max_upload < 0:
        raise AskplotError("--max-upload can't be negative.")
    if "-" in args.data:
        raise AskplotError("The page can't serve stdin, which can be read only once. Save it to a file.")
    token = _token(args.host)
    settings = Settings(
        data=args.data or None,
        dictionary=args.dictionary,
        date_order=args.date_order,
        style=args.style,
        model=model_from(args),
        record=not args.no_record,
        shared_history=args.shared_history,
        keep=token is None and not args.no_record,  # a token means that there may be other visitors
        token=token,
        upload_mb=args.max_upload,
    )
    # A wrong path or style file should stop the command, not greet the first visitor.
    settings.source.catalog()
    load_style(args.style)
    if settings.keep:
        kept_folder()
    with _listen(args.host, args.port) as listener:
        url = _url(args.host, listener.getsockname()[1])
        print(f"askplot is at {url} (Ctrl+C stops it)", flush=True)
        if not args.no_browser and _has_desktop():
            webbrowser.open(url)
        # No access log: a path holds its conversation's secret id.
        config = uvicorn.Config(create_app(settings), log_level="warning", ws="none", timeout_graceful_shutdown=3)
        uvicorn.Server(config).run(sockets=[listener])
    return 0


def _token(host: str) -> str | None:
    from askplot.web.guard import is_loopback

    token = os.environ.get("ASKPLOT_TOKEN", "").strip()
    if not token and is_loopback(host):
        return None
    if len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
        raise AskplotError(
            f"To listen on {host}, set ASKPLOT_TOKEN to a secret of at least {SHORTEST_TOKEN} ASCII characters. "
            "Visitors will be asked for it."
        )
    return token


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        reason = str(error).partition(" (while")[0]  # the rest repeats the address
        raise AskplotError(f"Can't listen on {host}, port {port}: {reason}. Try another --port or --host.") from None


def _url(host: str, port: int) -> str:
    name = "localhost" if host in ("", "0.0.0.0", "::") else host
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return screen and sys.stdout.isatty()
