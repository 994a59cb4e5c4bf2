"""Counts the words in each task of the queue `words`.

    pip install ./sdk/python
    python examples/workers/word_count.py
    keelson ops submit examples/operations/tasks.yaml --wait

It needs KEELSON_URL, and a KEELSON_TOKEN with the scope `tasks:work:words`.
"""

import logging

from keelson_worker import Fatal, Task, Worker


def count_words(task: Task) -> dict[str, int]:
    text = task.input.get("text") if isinstance(task.input, dict) else None
    if not isinstance(text, str):
        raise Fatal("the input needs `text`, a string", code="bad_input")

    # If an earlier attempt was cut short, go on from where it got to.
    done = task.progress or {"lines": 0, "words": 0}
    for line in text.splitlines()[done["lines"] :]:
        task.check()
        done = {"lines": done["lines"] + 1, "words": done["words"] + len(line.split())}
        task.report(done)
    return done


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    Worker("words", count_words, concurrency=4).run()
