"""What a generation would be asked, and under which key its result is cached."""

from dataclasses import dataclass

from django.conf import settings

from genui.author import Brief, PromptError, Prompts, estimate_tokens, generation_key
from studio.actions.errors import RefusedError
from studio.models import Team, Tool
from studio.queries.briefs import Assignment, Dossier
from studio.queries.llm import model_of


@dataclass(frozen=True)
class Plan:
    tool: Tool
    assignment: Assignment
    brief: Brief
    key: str
    is_cached: bool


class Planner:
    def __init__(self, team: Team) -> None:
        """Raises RefusedError if the team cannot generate at all."""
        if (model := model_of(team)) is None:
            raise RefusedError("No model is set. An owner can set one on the team's Model page.")
        try:
            self.prompts = Prompts(settings.PROMPTS_DIR)
        except PromptError as error:
            raise RefusedError(f"An operator must correct the prompts in GENUI_PROMPTS_DIR. {error}") from None
        self.dossier = Dossier(team)
        self._team, self._model = team, model

    def plan(self, tool: Tool, assignment: Assignment) -> Plan:
        if tool.removed_at:
            raise RefusedError(f"{tool.server} no longer lists {tool}.")
        brief = self.dossier.brief(tool, assignment)
        key = generation_key(brief, self._model, self.prompts)
        return Plan(tool, assignment, brief, key, self._team.cache_entries.filter(key=key).exists())

    def estimate(self, plan: Plan) -> int:
        """Tokens, if no repair is needed."""
        return 0 if plan.is_cached else estimate_tokens(plan.brief, self.prompts)
