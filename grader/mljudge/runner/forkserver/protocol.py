"""What the judge and the fork server say to each other.

They share one packet socket. The judge sends a `Plan` and gets back one (status, text) pair. After
that the socket is a queue from which every worker takes jobs. A job is three descriptors: the
input, a memory file for the output, and a socket for the reply, which is an `Outcome` or the text
of a failure. The judge cancels a job by shutting its side of that socket, and the worker closes the
other once the run is gone. Messages are marshalled.

A piped job has a fourth descriptor, for standard output. Its reply comes after the four bytes of
the run's process id.

Until it has a plan, a server also works as a template. Sent a list of modules with a socket and a
log, it forks a new server and answers with its process id. Sent that id, it ends the server and
answers with its exit status.
"""

SOCKET = 3
MAX_MESSAGE = 1 << 17
READY, COMPILE_ERROR, NO_SANDBOX, JUDGE_ERROR = range(4)
TO_TEMPLATE = b"="  # No marshalled plan starts with this.
ADD_WORKER = b"+"  # A byte after it is the index of the core that the new worker keeps to.
PLAIN_JOB = b"."  # Any other job is a marshalled (folder, arguments).
ON_EACH = "--mljudge-on-each"  # The argument of a Python run whose input is a list of inputs.

# The output file holds the start of stderr, then a ring with its end, then stdout.
STDERR_HEAD = STDERR_TAIL = 1 << 15
STDOUT_START = STDERR_HEAD + STDERR_TAIL

COMPILE_CPU_SECONDS = 20  # For each of a compiler's processes.
COMPILE_WALL_SECONDS = 120

NO_MEMORY = -31  # The exit status of a run that was refused memory: death by Linux's SIGSYS.
BEGINS = b"\0begins"  # Without a server, a run reports its start-up on stderr after this.

FEEDBACK = "feedback"
MAX_FEEDBACK_FILES = 32

# Exit status, the reason for killing it or "", stdout and stderr sizes, CPU and wall seconds,
# memory, seconds asleep.
Outcome = tuple[int, str, int, int, float, float, int, float]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Plan(TypedDict):
        """How to build and run one program."""

        folder: str  # Holds the sources; the working folder of each run.
        file: str
        python: bool
        preload: list[str]
        compile: list[str]  # Empty if there is nothing to compile.
        command: list[str]
        spawner: str  # The path of that library. If it is not there, each run is forked.
        compiler_paths: list[str]
        runtime_paths: list[str]
        virtual_machine: bool
        cpu_seconds: float
        wall_seconds: float
        memory_bytes: int
        reserved_bytes: int  # What the runtime may map on top, and leave untouched.
        output_bytes: int
