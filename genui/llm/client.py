"""Single requests through the `openai` package, which no other module imports."""

import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx2
import openai

from genui.llm import failures, responses_api
from genui.llm.errors import ModelError
from genui.llm.providers import PROVIDERS, ModelConfig

CONNECT_SECONDS = 10
MAX_RESPONSE_BYTES = 32 * 1024 * 1024


class Client:
    def __init__(self, config: ModelConfig, http_client: httpx2.Client) -> None:
        self._config, self._http_client = config, http_client
        self._bearer = {"authorization": f"Bearer {config.api_key}"} if config.api_key else {}

    def complete(self, request: Mapping[str, Any]) -> Generator[object]:
        """Yields the answer's chunks, or the whole answer once, since a server may ignore the `stream` option."""
        with (
            self._session(self._bearer) as api,
            api.chat.completions.with_streaming_response.create(model=self._config.name, **request) as response,
        ):
            yield from self._events_in(response, api)

    def respond(self, request: Mapping[str, Any]) -> Generator[object]:
        """Does what `complete` does, through the Responses API."""
        translated = responses_api.request_for(request)
        with (
            self._session(self._bearer) as api,
            api.responses.with_streaming_response.create(model=self._config.name, **translated) as response,
        ):
            for event in self._events_in(response, api):
                yield from responses_api.chunks_for(event, self._config)

    def list_models(self) -> list[str]:
        provider, key = PROVIDERS[self._config.provider], self._config.api_key
        credentials = {provider.listing_key_header: key} if provider.listing_key_header else self._bearer
        with self._session({**credentials, **provider.listing_headers}) as api:
            body = api.models.with_raw_response.list(extra_query=provider.listing_query).http_response.json()
        # Ollama with no model says null, and some servers send the bare list.
        models = (body["data"] or []) if isinstance(body, dict) and "data" in body else body
        if not isinstance(models, list):
            raise ModelError(f"{self._config.host} did not answer with a list of models. Does the URL end in /v1?")
        names = (each.get("id") for each in models if isinstance(each, dict))
        return sorted({name.removeprefix("models/") for name in names if isinstance(name, str) and name.isprintable()})

    def ollama_context_length(self) -> int | None:
        """The context length of the loaded model, from Ollama's own API. None if that is not known."""
        try:
            with self._session(self._bearer) as api:
                loaded = api.get(self._config.url.removesuffix("/v1") + "/api/ps", cast_to=httpx2.Response).json()
            names = (self._config.name, f"{self._config.name}:latest")
            return next((int(each["context_length"]) for each in loaded["models"] if each["name"] in names), None)
        except (ModelError, LookupError, TypeError, ValueError):
            return None

    def _events_in(self, response: openai.APIResponse[Any], api: openai.OpenAI) -> Iterator[object]:
        if "json" not in response.headers.get("content-type", ""):
            yield from openai.Stream(cast_to=object, response=response.http_response, client=api)
        elif isinstance(body := response.json(), dict) and body.get("error"):
            raise failures.from_body(body, self._config)
        else:
            yield body

    @contextmanager
    def _session(self, headers: Mapping[str, str]) -> Iterator[openai.OpenAI]:
        config = self._config
        try:
            with openai.OpenAI(
                base_url=config.url,
                api_key="set-by-the-transport",
                max_retries=0,  # The package's retries cannot be cancelled, and do not cover a broken stream.
                timeout=httpx2.Timeout(config.timeout, connect=CONNECT_SECONDS),
                http_client=httpx2.Client(transport=_Transport(self._http_client, headers, config), trust_env=False),
            ) as api:
                yield api
        # Every error is raised `from None`, since a logged cause could show the key.
        except openai.APIStatusError as error:
            raise failures.from_status(error.response, error.body, config) from None
        except openai.APIConnectionError as error:
            cause = error.__cause__
            raise cause if isinstance(cause, ModelError) else failures.from_connection(cause, config) from None
        except httpx2.RequestError as error:
            raise failures.from_connection(error, config) from None
        except openai.APIError as error:
            raise failures.from_body(error.body, config) from None
        except (ValueError, RecursionError):
            raise ModelError(f"The answer from {config.host} cannot be read. Is the URL OpenAI-compatible?") from None


class _Transport(httpx2.BaseTransport):
    """Sends the package's requests with our headers alone, and bounds the time and size of each response.

    Otherwise the package would send keys and headers from OPENAI_* variables to any URL that a team enters.
    """

    def __init__(self, http_client: httpx2.Client, headers: Mapping[str, str], config: ModelConfig) -> None:
        self._http_client, self._headers, self._config = http_client, headers, config

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        deadline = time.monotonic() + self._config.timeout
        headers = {"accept": "application/json", "content-type": "application/json", "user-agent": "genui-studio"}
        ours = httpx2.Request(
            request.method,
            request.url,
            headers={**headers, **self._headers},
            content=request.read(),
            extensions=request.extensions,
        )
        response = self._http_client.send(ours, stream=True, follow_redirects=False)
        kept = [pair for pair in response.headers.raw if pair[0].lower() not in (b"content-encoding", b"location")]
        return httpx2.Response(
            response.status_code, headers=kept, stream=_BoundedStream(response, deadline, self._config)
        )


class _BoundedStream(httpx2.SyncByteStream):
    """A response body with a size limit and a deadline. A read timeout alone never ends a trickling response."""

    def __init__(self, response: httpx2.Response, deadline: float, config: ModelConfig) -> None:
        self._response, self._deadline, self._config = response, deadline, config

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for piece in self._response.iter_bytes():
            size += len(piece)
            if size > MAX_RESPONSE_BYTES:
                raise ModelError(f"The answer from {self._config.host} is over {MAX_RESPONSE_BYTES >> 20} MB.")
            if time.monotonic() > self._deadline:
                raise failures.timed_out(self._config)
            yield piece

    def close(self) -> None:
        self._response.close()
