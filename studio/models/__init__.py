"""Tables and constraints, a module per noun."""

from studio.infra.tables import Event, QueuedMessage
from studio.models.audit import AuditEntry
from studio.models.endpoint import AccessToken, Endpoint, EndpointTool
from studio.models.job import Job
from studio.models.sample import Sample
from studio.models.server import Server
from studio.models.team import Membership, Role, Team
from studio.models.tool import Tool, ToolDefinition
from studio.models.user import SetupLink, User
from studio.models.version import Review, Version

__all__ = [
    "AccessToken",
    "AuditEntry",
    "Endpoint",
    "EndpointTool",
    "Event",
    "Job",
    "Membership",
    "QueuedMessage",
    "Review",
    "Role",
    "Sample",
    "Server",
    "SetupLink",
    "Team",
    "Tool",
    "ToolDefinition",
    "User",
    "Version",
]
