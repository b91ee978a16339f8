"""The database's tables and constraints."""

from studio.database.tables import Event, QueuedMessage
from studio.models.acceptance import Acceptable, Acceptance
from studio.models.audit import AuditEntry
from studio.models.cache import CacheEntry
from studio.models.call import CallRecord
from studio.models.check import CheckReport, Screenshot
from studio.models.connection import UpstreamAccount, UpstreamSecret
from studio.models.endpoint import AccessToken, Endpoint, EndpointTool, RetiredTool
from studio.models.job import Job
from studio.models.llm import ModelAccount, TokenUsage
from studio.models.pack import Pack
from studio.models.review import Review, Standing
from studio.models.sample import Sample
from studio.models.server import Offering, Server
from studio.models.team import FormerMember, Invitation, Membership, Role, Team
from studio.models.thread import Rerun, Thread, Turn
from studio.models.tool import Tool, ToolDefinition
from studio.models.user import SetupLink, User
from studio.models.version import Version
from studio.models.webhook import Webhook

__all__ = [
    "Acceptable",
    "Acceptance",
    "AccessToken",
    "AuditEntry",
    "CacheEntry",
    "CallRecord",
    "CheckReport",
    "Endpoint",
    "EndpointTool",
    "Event",
    "FormerMember",
    "Invitation",
    "Job",
    "Membership",
    "ModelAccount",
    "Offering",
    "Pack",
    "QueuedMessage",
    "Rerun",
    "RetiredTool",
    "Review",
    "Role",
    "Sample",
    "Screenshot",
    "Server",
    "SetupLink",
    "Standing",
    "Team",
    "Thread",
    "TokenUsage",
    "Tool",
    "ToolDefinition",
    "Turn",
    "UpstreamAccount",
    "UpstreamSecret",
    "User",
    "Version",
    "Webhook",
]
