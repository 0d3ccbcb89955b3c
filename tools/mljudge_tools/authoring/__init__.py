"""The setter's tools: drawing inputs, generating tests and proving a package sound."""
