# Two tasks side by side and then a third, all for examples/workers/word_count.py to run.
#
#   keelson ops submit examples/operations/tasks.yaml --wait
kind: group
name: word-counts
children:
  - name: opening
    kind: task
    queue: words
    input:
      text: |
        Call me Ishmael.
        Some years ago, never mind how long precisely
  - name: middle
    kind: task
    queue: words
    input: {text: It is not down in any map}
  - name: ending
    kind: task
    queue: words
    input: {text: The drama's done}
    depends_on: [opening, middle]
    retry: {max_attempts: 3}
    timeout_seconds: 60
