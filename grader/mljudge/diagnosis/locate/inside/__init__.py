"""Code that runs beside a submission, joined into one program by `harness.script`."""
