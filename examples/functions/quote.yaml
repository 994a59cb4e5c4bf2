# Deploy price.js, and then:
# keelson workflow run examples/functions/quote.yaml --input '{items: [{sku: tea, quantity: 3}]}'
StartAt: Price
States:
  Price:
    Type: Task
    Resource: arn:aws:states:::lambda:invoke
    Parameters:
      FunctionName: price
      Payload.$: $
    OutputPath: $.Payload
    Retry:
      - ErrorEquals: [Lambda.ServiceException, Sandbox.Timedout]
    Catch:
      - ErrorEquals: [UnknownProduct]
        Next: Decline
    End: true
  Decline:
    Type: Pass
    Result: {declined: true}
    End: true
