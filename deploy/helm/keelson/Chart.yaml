apiVersion: v2
name: keelson
description: A durable workflow engine and control plane, on your own PostgreSQL
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
keywords: [workflow, control-plane, postgresql]
