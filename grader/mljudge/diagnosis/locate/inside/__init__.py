"""Code that runs beside a submission, packed into one program by `harness.script`."""
