"""Home Assistant's HTTP and websocket APIs, as one user."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import aiohttp

# A cycle over years of history may be waited for.
REQUEST_TIMEOUT_SECONDS = 600


class DemoError(Exception):
    """Home Assistant did not start, or refused a request."""


class Client:
    """Logs in as the login page does. Each user's password is their name."""

    def __init__(self, url: str, username: str) -> None:
        self.url = url
        self.tokens: dict[str, Any] = {}
        client = {"client_id": f"{url}/"}
        start = {"handler": ["homeassistant", None], "redirect_uri": f"{url}/"}
        flow = self.request("/auth/login_flow", client | start)
        login = {"username": username, "password": username}
        code = self.request(f"/auth/login_flow/{flow['flow_id']}", client | login)["result"]
        grant = urlencode(client | {"grant_type": "authorization_code", "code": code})
        self.tokens = self.request("/auth/token", grant.encode())

    def request(self, path: str, body: object = None, method: str | None = None) -> Any:
        """GET, or with a body POST, and return the JSON answer."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.tokens['access_token']}"} if self.tokens else {}
        request = Request(self.url + path, data, headers, method=method)
        try:
            opener = build_opener(ProxyHandler({}))
            with opener.open(request, timeout=REQUEST_TIMEOUT_SECONDS) as response:
                return json.load(response)
        except HTTPError as error:
            with error:
                raise DemoError(f"{path}: {error.code} {error.read().decode()}") from None

    def websocket(self, command: str, /, **fields: object) -> Any:
        """Send one command, and return its result."""
        # On a thread of its own, because Playwright keeps an event loop on the caller's.
        with ThreadPoolExecutor(1) as thread:
            answer = thread.submit(asyncio.run, self._send({"type": command, **fields})).result()
        if not answer["success"]:
            raise DemoError(f"{command}: {answer['error']['code']}: {answer['error']['message']}")
        return answer["result"]

    async def _send(self, message: dict[str, object]) -> Any:
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{self.url}/api/websocket", max_msg_size=0) as socket,
        ):
            await socket.receive_json()
            await socket.send_json({"type": "auth", "access_token": self.tokens["access_token"]})
            await socket.receive_json()
            await socket.send_json({**message, "id": 1})
            return await socket.receive_json(timeout=REQUEST_TIMEOUT_SECONDS)

    def call(self, action: str, /, *, response: bool = False, **data: object) -> Any:
        """Call an action, such as `home_rhythms.mine`, and return its response if asked to."""
        domain, service = action.split(".")
        return self.websocket(
            "call_service",
            domain=domain,
            service=service,
            service_data=data,
            return_response=response,
        ).get("response")

    def states(self) -> dict[str, dict[str, Any]]:
        return {state["entity_id"]: state for state in self.request("/api/states")}

    def set_state(self, entity_id: str, state: str) -> None:
        """Make one of the household's entities report a state."""
        self.call("demo_home.set_state", entity_id=entity_id, state=state)

    def browser_login_script(self) -> str:
        """JavaScript that logs a browser in, if it runs before the page loads."""
        tokens = {**self.tokens, "hassUrl": self.url, "clientId": f"{self.url}/", "expires": 0}
        return f"localStorage.setItem('hassTokens', {json.dumps(json.dumps(tokens))})"
