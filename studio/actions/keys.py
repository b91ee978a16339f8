from dataclasses import dataclass, field

from django.db import transaction

from studio.actions.audit import audit
from studio.messaging import events
from studio.models import Team
from studio.queries.access import Actor, require_operator
from studio.queries.credentials import Credential, stored_credentials
from studio.secrets.encryption import decrypt, encrypt, is_readable


@dataclass
class Rotation:
    changed: int = 0
    unreadable: list[Credential] = field(default_factory=list)


@transaction.atomic
def reencrypt_credentials(actor: Actor, *, key: str, former_key: str) -> Rotation:
    """Encrypts every stored credential with `key`. A credential that neither key can read is left unchanged."""
    require_operator(actor, "change the secret key")
    rotation = Rotation()
    for each in stored_credentials():
        if is_readable(each.ciphertext, [former_key]):
            # The filter skips a credential that has just been replaced, such as a refreshed token.
            unchanged = each.model._base_manager.filter(pk=each.pk, **{each.column: each.ciphertext})
            rotation.changed += unchanged.update(**{each.column: encrypt(decrypt(each.ciphertext, [former_key]), key)})
        elif not is_readable(each.ciphertext, [key]):
            rotation.unreadable.append(each)
    for team in Team.objects.all() if rotation.changed else ():
        audit(actor, team, "team.rotate_key", team)
        events.endpoints_changed(team.pk)
    return rotation
