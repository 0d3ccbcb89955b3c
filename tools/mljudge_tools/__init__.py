"""What people drive the judge with: the command line, authoring tools and the server."""
