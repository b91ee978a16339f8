"""Every write to the database. Each action takes an actor, checks the actor's role and writes an audit entry."""
