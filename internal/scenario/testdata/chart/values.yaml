replicas: 1
