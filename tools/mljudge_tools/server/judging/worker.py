"""A worker process. It does one job at a time, and ends when the process that started it does."""

import logging
import os
import sys

from mljudge.runner import warm
from mljudge_tools.server import config, scratch

if __name__ == "__main__":
    status = 0
    try:
        with scratch.private_folder(), warm(map(int, sys.argv[1:])):
            config.activate(config.current(), "worker_settings")
            from mljudge_tools.server.judging.executor import Executor

            Executor().run()
    except Exception:
        logging.exception("The worker failed")
        status = 1
    os._exit(status)  # A job in hand goes to another worker; waiting for it could take minutes.
