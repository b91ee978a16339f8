"""The `genui-studio` commands. Each reads its arguments, and leaves the work to the package named for the job."""
