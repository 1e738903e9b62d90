"""Puts the program and its Java runtime in the wheel, as `scripts/bundle` makes them."""

import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Bundle(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("potentia holds a build of its engine; install it without -e")
        self.scratch = tempfile.TemporaryDirectory()
        bundle = Path(self.scratch.name, "bundle")
        subprocess.run([Path(self.root).parent / "scripts/bundle", bundle], check=True)
        for unused in ("datasets", "docs"):
            shutil.rmtree(bundle / unused)
        # It is valid only while the jars keep their times, which they do not in a wheel.
        (bundle / "app/classes.jsa").unlink(missing_ok=True)

        java, jar = bundle / "runtime/bin/java", bundle / "app/potentia.jar"
        options = subprocess.check_output(
            [java, "-cp", jar, "org.potentia.internal.python.Binding"]
        )
        (bundle / "options.json").write_bytes(options)

        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        build_data["force_include"][str(bundle)] = "potentia/_bundle"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
