configs:
  cm: {first: chart, second: chart, third: chart}
  params: {}
extraObjects: []
