"""The version of this code. A seed fixes the history within one version."""

VERSION = "0.3.0"
