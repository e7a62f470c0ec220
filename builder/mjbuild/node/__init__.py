"""The app's TypeScript, run under Node."""
