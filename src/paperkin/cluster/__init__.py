"""The default ranking served from OpenSearch. docs/cluster.md describes what is stored there."""
