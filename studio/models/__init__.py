"""Tables and constraints, a module per noun."""

from studio.infra.tables import Event, QueuedMessage
from studio.models.audit import AuditEntry
from studio.models.cache import CacheEntry
from studio.models.check import CheckReport, Screenshot
from studio.models.endpoint import AccessToken, Endpoint, EndpointTool
from studio.models.job import Job
from studio.models.llm import ModelAccount, TokenUsage
from studio.models.sample import Sample
from studio.models.server import Server
from studio.models.team import Membership, Role, Team
from studio.models.tool import Tool, ToolDefinition
from studio.models.user import SetupLink, User
from studio.models.version import Review, Version

__all__ = [
    "AccessToken",
    "AuditEntry",
    "CacheEntry",
    "CheckReport",
    "Endpoint",
    "EndpointTool",
    "Event",
    "Job",
    "Membership",
    "ModelAccount",
    "QueuedMessage",
    "Review",
    "Role",
    "Sample",
    "Screenshot",
    "Server",
    "SetupLink",
    "Team",
    "TokenUsage",
    "Tool",
    "ToolDefinition",
    "User",
    "Version",
]
