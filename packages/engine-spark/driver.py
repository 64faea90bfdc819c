"""Runs Outfall tasks on Spark. The argument is the runner's socket, which sends the tasks and receives the results."""

from __future__ import annotations

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from typing import IO, Any

from pyspark import AccumulatorParam, SparkConf, SparkContext, SparkFiles

ARCHIVE_NAME = "outfall-bundle"


def run_task(command: list[str], bundle: str, task: int) -> str:
    """Returns the task's final result, which may report a failure. Raises if another attempt may succeed."""
    # The task exits when its standard input closes, so the task cannot outlive this process.
    with subprocess.Popen(
        [*command, str(task)], cwd=bundle, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as node:
        assert node.stdout is not None
        result = node.stdout.read().rstrip().rpartition("\n")[2]
        code = node.wait()
    if code not in (0, 1) or not result.startswith('{"version"'):
        raise RuntimeError(f"Task {task} ended with exit code {code}. {result[:2000]}")
    return result


class Results(AccumulatorParam[str]):
    """Spark merges an accumulator once for each task, as soon as the task's accepted attempt ends."""

    runner: IO[str] | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the runner's socket out of the copy that is sent to executors."""
        return {"runner": None}

    def zero(self, value: str) -> str:
        return ""

    def addInPlace(self, value1: str, value2: str) -> str:
        if self.runner is None:
            return value1 + value2
        self.runner.write(value2)
        self.runner.flush()
        return ""


def cancel_when_closed(connection: socket.socket, context: SparkContext) -> None:
    try:
        connection.recv(1)
    finally:
        context.cancelAllJobs()
        os._exit(1)


def main() -> None:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(sys.argv[1])
    order = json.loads(connection.makefile(encoding="utf-8").readline())
    command: list[str] = order["command"]

    with SparkContext(conf=SparkConf().setAppName(order["settings"].get("app.name", order["name"]))) as context:
        threading.Thread(target=cancel_when_closed, args=(connection, context), daemon=True).start()
        context.addArchive(f"{shutil.make_archive(order['bundle'], 'zip', order['bundle'])}#{ARCHIVE_NAME}")
        forwarding = Results()
        forwarding.runner = connection.makefile("w", encoding="utf-8")
        results = context.accumulator("", forwarding)

        def attempt(task: int) -> None:
            results.add(run_task(command, SparkFiles.get(ARCHIVE_NAME), task) + "\n")

        for tasks in order["rounds"]:
            context.parallelize(tasks, len(tasks)).foreach(attempt)


if __name__ == "__main__":
    main()
