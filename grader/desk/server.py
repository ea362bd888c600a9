"""The server. It answers this computer alone, and only under an address that cannot be guessed."""

import logging
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import flask
from flask import request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from grader.desk import actions, files, views
from grader.desk.state import Desk
from grader.errors import KitError
from grader.messages import _, language_choice, languages, speaking

HOST = "127.0.0.1"
MAX_UPLOAD = 100 * 2**20
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; frame-ancestors 'none'; "
    "base-uri 'none'"
)


def listen(desk: Desk, port: int) -> tuple[Any, str]:
    """The token is in the path, since a cookie would also go to other programs' ports."""
    token = secrets.token_urlsafe(24)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server: Any = create_server(
            make_app(desk, token), host=HOST, port=port, threads=6, max_request_body_size=MAX_UPLOAD
        )
    except OSError as error:
        raise KitError(
            _("Port {port} cannot be used: {why}.", port=port, why=error.strerror)
        ) from None
    return server, f"http://{HOST}:{server.effective_port}/{token}/"


def make_app(desk: Desk, token: str) -> flask.Flask:
    app, own_language = flask.Flask(__name__, static_folder=None), language_choice()
    app.extensions["desk"] = desk
    app.config["TRUSTED_HOSTS"] = [HOST, "localhost"]
    routes = flask.Blueprint("desk", __name__, url_prefix=f"/{token}")

    def in_turn(view: Callable[..., Any]) -> Callable[..., Any]:
        def answer(**values: Any) -> Any:
            asked = request.cookies.get("language")
            with desk.lock, speaking(*((asked, True) if asked in languages() else own_language)):
                try:
                    desk.refresh()
                    answered = view(**values)
                except (KitError, OSError) as error:
                    return views.refusal(str(error), 400)
                except HTTPException as error:
                    said = _("There is no such page. A new grading may have changed the class.")
                    return views.refusal(said, error.code or 400)
            # What is slow and needs no language is done out of turn.
            return answered() if isinstance(answered, partial) else answered

        return answer

    for module, method in ((views, "GET"), (files, "GET"), (actions, "POST")):
        for rule, view in module.ROUTES.items():
            routes.add_url_rule(rule, view.__name__, in_turn(view), methods=[method])
    app.register_blueprint(routes)

    @app.before_request
    def admit() -> tuple[str, int, dict[str, str]] | None:
        has_token = secrets.compare_digest(request.path.split("/")[1].encode(), token.encode())
        site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
        is_ours = site in (None, "none", "same-origin") and origin in (
            None,
            f"http://{request.host}",
        )
        if has_token and is_ours:
            return None
        with desk.lock:
            said = _(
                "Paste the address that `grade desk` printed into the browser. It is new each time."
            )
        return said, 403, {"Content-Type": "text/plain; charset=utf-8"}

    @app.after_request
    def protect(response: flask.Response) -> flask.Response:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        return response

    return app
