package dev.aragonite.cli.report;

/** How diagnostics are written. */
public enum DiagnosticFormat {
  TEXT,
  /** One object a line. */
  JSON,
  /** One SARIF 2.1.0 log for the whole run. */
  SARIF,
  /** Workflow commands, which GitHub Actions shows as annotations. */
  GITHUB
}
