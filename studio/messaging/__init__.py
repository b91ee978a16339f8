"""Messages between processes: change events and the job queue, over Redis or over the database."""
