"""The private or undocumented names of other packages that the studio relies on.

After an upgrade, a failure here names what is gone and the one module to mend.
"""

import ast
import inspect
from importlib.metadata import distribution

import pytest
from twisted.web.http import Request

DAPHNE, REDIS = "studio/webserver/daphne_internals.py", "studio/messaging/channels_redis_internals.py"

# The package, its file, the class, the class's names, and the module of ours that uses them.
RELIED_ON = [
    ("daphne", "daphne/http_protocol.py", "WebRequest", "process handle_reply application_queue server", DAPHNE),
    ("daphne", "daphne/server.py", "Server", "connections", DAPHNE),
    ("twisted", "twisted/web/http.py", "Request", "gotLength handleContentChunk content _disconnected", DAPHNE),
    ("twisted", "twisted/web/http.py", "HTTPChannel", "_path _waitingForTransport", DAPHNE),
    ("twisted", "twisted/web/http.py", "HTTPFactory", "log", DAPHNE),
    ("channels-redis", "channels_redis/pubsub.py", "RedisPubSubLoopLayer", "_get_group_channel_name", REDIS),
    ("channels-redis", "channels_redis/pubsub.py", "RedisPubSubChannelLayer", "serialize deserialize", REDIS),
    (
        "kombu",
        "kombu/transport/virtual/base.py",
        "AbstractChannel",
        "_put _get _size _purge",
        "studio/messaging/broker.py",
    ),
    (
        "django-allauth",
        "allauth/account/adapter.py",
        "DefaultAccountAdapter",
        "_get_login_attempts_cache_key",
        "studio/web/sign_in.py",
    ),
]


def nodes_of(package, file, class_name):
    """Reads the source, since importing Daphne's server would install Twisted's reactor in this process."""
    module = ast.parse(distribution(package).locate_file(file).read_text(encoding="utf-8"))
    classes = [node for node in module.body if isinstance(node, ast.ClassDef) and node.name == class_name]
    return [node for found in classes for node in ast.walk(found)]


def described(package):
    return f"{package} {distribution(package).version}"


@pytest.mark.parametrize(("package", "file", "class_name", "names", "user"), RELIED_ON, ids=[r[2] for r in RELIED_ON])
def test_a_class_still_defines_the_names_that_the_studio_uses(package, file, class_name, names, user):
    nodes = nodes_of(package, file, class_name)
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    defined |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    missing = sorted(set(names.split()) - defined)
    assert not missing, f"{class_name} in {described(package)} lacks {', '.join(missing)}, which {user} uses."


def test_twisted_can_leave_a_form_unparsed():
    assert "parsePOSTFormSubmission" in inspect.signature(Request).parameters, (
        f"Request in {described('twisted')} takes no parsePOSTFormSubmission, which {DAPHNE} passes."
    )


def test_daphne_looks_its_request_class_up_for_each_connection():
    nodes = nodes_of("daphne", "daphne/http_protocol.py", "HTTPFactory")
    assert "protocol.requestFactory = WebRequest" in [ast.unparse(n) for n in nodes if isinstance(n, ast.Assign)], (
        f"HTTPFactory in {described('daphne')} no longer uses http_protocol.WebRequest, which {DAPHNE} replaces."
    )


def test_daphne_keeps_the_task_of_each_request_under_a_known_key():
    nodes = nodes_of("daphne", "daphne/server.py", "Server")
    assert "application_instance" in [node.value for node in nodes if isinstance(node, ast.Constant)], (
        f'Server.connections in {described("daphne")} has no "application_instance", which {DAPHNE} reads.'
    )
