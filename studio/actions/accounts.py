from studio.models import User


def set_email(user: User, email: str) -> None:
    """Where password resets go. It belongs to no team, so no audit log records it."""
    user.email = email
    user.save(update_fields=["email"])
