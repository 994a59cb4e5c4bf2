name: functions
description: Runs your JavaScript, on a request, a schedule, an event or a workflow's task.
meters: [invocations, function_milliseconds]

plans:
  - name: starter
    description: For a few small functions.
    limits: {functions: 10, invocations: 100000, function_milliseconds: 36000000}
  - name: scale
    description: For functions at the heart of your workflows.
    limits: {functions: 1000, invocations: 100000000}

blueprint:
  resources: {}
