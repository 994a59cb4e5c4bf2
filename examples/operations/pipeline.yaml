# Two steps side by side, then a durable pause, then a last step, all under one lock.
#
#   keelson ops submit examples/operations/pipeline.yaml --wait
kind: group
name: pipeline
labels: {team: data}
locks: [warehouse]
children:
  - {name: orders, kind: echo, input: {table: orders}}
  - {name: customers, kind: echo, input: {table: customers}}
  - {name: settle, kind: sleep, input: {seconds: 2}, depends_on: [orders, customers]}
  - {name: report, kind: echo, input: {ok: true}, depends_on: [settle]}
