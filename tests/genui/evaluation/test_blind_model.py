"""The stub whose score is published beside a real model's."""

import json
import threading

import httpx2
import jsonschema

from benchmarks.blind_model import make_server
from genui.author import GenerationInputs, Prompts
from genui.author.prompt_data import PromptData
from genui.author.requests import FULL, edits_request
from genui.evaluation import load_set
from genui.llm.model import Model
from genui.llm.providers import ModelConfig

CASE = load_set("development")[0]
INPUTS = GenerationInputs(CASE.start.spec, CASE.definition, samples=[CASE.sample], other_tools=CASE.other_tools)
SCHEMA = edits_request(PromptData(INPUTS), Prompts(), FULL).schema


def answers(seed, prompt, count):
    with make_server(seed) as server, httpx2.Client(trust_env=False) as http:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        model = Model(ModelConfig("blind", base_url=f"http://127.0.0.1:{server.server_port}/v1"), http)
        try:
            return [json.loads(model.ask([{"role": "user", "content": prompt}], schema=SCHEMA)) for _ in range(count)]
        finally:
            server.shutdown()


def test_answers_depend_on_the_seed_and_not_on_the_prompt():
    assert answers(1, "Sort it", 3) == answers(1, "Add a chart", 3) != answers(2, "Sort it", 3)


def test_answers_fit_the_schema_and_vary():
    given, validator = answers(1, "Sort it", 30), jsonschema.Draft202012Validator(SCHEMA)
    assert [answer for answer in given if not validator.is_valid(answer)] == []
    assert len({answer["edits"][0]["op"] for answer in given}) > 10
