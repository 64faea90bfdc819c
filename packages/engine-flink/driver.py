"""Runs Outfall tasks on Flink. The argument is the runner's socket, which sends the tasks and receives the results."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack

from pyflink.common import Configuration, Types
from pyflink.datastream import StreamExecutionEnvironment

ARCHIVE_NAME = "outfall-bundle"
# Flink cannot collect a record above 2 MB, so results are sent in pieces.
PIECE_LENGTH = 200_000
# By default, Flink does not retry a failed task in a job without checkpoints.
DEFAULTS = {
    "restart-strategy.type": "fixed-delay",
    "restart-strategy.fixed-delay.attempts": "10",
    "restart-strategy.fixed-delay.delay": "3 s",
}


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


def cancel_when_closed(connection: socket.socket, jobs: ExitStack) -> None:
    try:
        connection.recv(1)
    finally:
        jobs.close()
        os._exit(1)


def main() -> None:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(sys.argv[1])
    order = json.loads(connection.makefile(encoding="utf-8").readline())
    command: list[str] = order["command"]

    configuration = Configuration()
    for key, value in {**DEFAULTS, **order["settings"], "execution.runtime-mode": "BATCH"}.items():
        configuration.set_string(key, value)
    environment = StreamExecutionEnvironment.get_execution_environment(configuration)
    environment.add_python_archive(shutil.make_archive(order["bundle"], "zip", order["bundle"]), ARCHIVE_NAME)

    def attempt(task: int) -> Iterator[str]:
        result = run_task(command, ARCHIVE_NAME, task) + "\n"
        for start in range(0, len(result), PIECE_LENGTH):
            yield f"{task} {result[start : start + PIECE_LENGTH]}"

    jobs = ExitStack()
    threading.Thread(target=cancel_when_closed, args=(connection, jobs), daemon=True).start()
    for tasks in order["rounds"]:
        # In a batch job a rebalance stores its records, and passes on only those of the attempt that Flink accepts.
        stream = environment.from_collection(tasks, Types.INT()).rebalance()
        stream = stream.flat_map(attempt, Types.STRING()).name("Outfall task").set_parallelism(len(tasks)).rebalance()
        begun: defaultdict[str, str] = defaultdict(str)
        for record in jobs.enter_context(stream.execute_and_collect(order["name"])):
            task, _, piece = record.partition(" ")
            begun[task] += piece
            if piece.endswith("\n"):
                connection.sendall(begun.pop(task).encode())


if __name__ == "__main__":
    main()
