import pytest

from studio.actions.endpoints import configure_endpoint, record_first_use
from studio.gateway import triggers
from studio.models import Job
from tests.support import answers
from tests.support.jobs import work
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def test_the_first_read_queues_one_generation_and_does_not_wait_for_it(
    tool, sample, model, people, endpoint, connect, upstream
):
    sample(tool, {"total": 3})
    configure_endpoint(people.owner, endpoint, policy="latest", generates_on_demand=True)
    with connect() as client:
        client.tools()
        assert not Job.objects.exists()
        [standard] = {client.view("echo") for _ in range(3)}
        wait_until(Job.objects.exists, "the job")
        assert client.view("echo") == standard
        model.will_answer(answers.retitle("Tailored"))
        work()
        wait_until(lambda: "Tailored" in client.view("echo"), "the new view")
    assert (Job.objects.count(), len(model.requests), upstream.calls) == (1, 1, [])


@pytest.mark.parametrize("lacking", ["permission", "model"])
def test_a_read_asks_for_nothing_otherwise(tool, model, people, endpoint, connect, settings, monkeypatch, lacking):
    configure_endpoint(people.owner, endpoint, generates_on_demand=lacking != "permission")
    if lacking == "model":
        settings.LLM_MODEL = ""
    record_first_use(endpoint)  # Or the first client would set off work of its own.
    monkeypatch.setattr(triggers, "spawn", (started := []).append)
    with connect() as client:
        assert client.view("echo")
    assert started == []
