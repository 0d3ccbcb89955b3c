#!/bin/bash
# Gradescope runs this as root when it builds the autograder's image.
# AUTOGRADER_PREFIX moves the whole layout, so that it can be tried on another machine.
set -euo pipefail
umask 022
root=${AUTOGRADER_PREFIX:-}/autograder
home=${AUTOGRADER_PREFIX:-}/opt/mljudge

# Students' programs may be in Python, C or C++. For more languages add default-jdk-headless,
# nodejs or rustc.
packages=(gcc g++)
packages+=(python3 python3-venv)

present=$(dpkg-query -W -f '${Status}\n' "${packages[@]}" 2>/dev/null | grep -c 'ok installed' || true)
if [ "$present" -lt "${#packages[@]}" ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi

# The grader needs Python 3.11. Ubuntu 22.04 has 3.10 and a release candidate of 3.11, on which
# PyTorch's optimizers fail, so there uv fetches a released one.
python=/usr/bin/python3
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11, 1))'; then
    "$python" -m venv "$home-uv"
    "$home-uv/bin/pip" install --no-cache-dir 'uv>=0.8'
    export UV_PYTHON_INSTALL_DIR=$home-python
    "$home-uv/bin/uv" python install --no-bin 3.12
    python=$("$home-uv/bin/uv" python find --managed-python 3.12)
    chmod -R a+rX "$home-python"
fi

# The interpreter, the libraries and the grader's code are all that a student's program may read.
"$python" -m venv "$home"
"$home/bin/python" -m pip install --no-cache-dir -r "$root/source/requirements.txt"
library=$("$home/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp -r "$root/source/mljudge" "$library/"
"$home/bin/python" -m compileall -q "$library/mljudge"
chmod -R a+rX "$home"
chmod go= "$root"
