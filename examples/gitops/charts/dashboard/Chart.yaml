apiVersion: v2
name: dashboard
description: A dashboard that makes up its own password each time that it is rendered.
version: 1.0.0
