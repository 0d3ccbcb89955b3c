"""Problems on disk, in our own format or the ICPC's."""
