"""The work of the `views` command: views as files in a folder, against the local studio or a remote endpoint."""
