"""The ranking methods."""
