"""`python -m potentia` is the command line."""

import os
import sys

from ._jvm import BUNDLE

os.execvp("bash", ["bash", str(BUNDLE / "bin/potentia"), *sys.argv[1:]])
